"""Writes what support did into the game's change log."""

from accounts.models import User
from collecting.display import game_cards
from collecting.journal.currencies import currency_named
from collecting.journal.goods import Goods
from collecting.models import MAIN, Box, Change, Game, PackType, Role

MOST_NAMED = 12


def log_support(game: Game, by: User, summary: str, about: User | None = None, reason: str = "") -> None:
    """Add a line to the log. One that is `about` a player is blanked if they delete their account."""
    summary = f"{summary} ({reason})" if reason else summary
    Change.objects.create(game=game, by=by, summary=summary, role=Role.SUPPORT, about=about)


def goods_in_words(game: Game, goods: Goods) -> str:
    """Describe goods in one line of plain text, such as "50 gold, 2 × Standard Pack"."""
    amounts = sorted(goods.get("currency", {}).items(), key=lambda amount: amount[0] != MAIN)
    words = [f"{n:,} {currency_named(game, code).name}" for code, n in amounts]
    for counts, model in ((goods.get("packs", {}), PackType), (goods.get("boxes", {}), Box)):
        names = dict(model.with_retired.filter(game=game, slug__in=counts).values_list("slug", "name"))
        words += [f"{n:,} × {names.get(slug, slug)}" for slug, n in counts.items()]
    for code, n in goods.get("cards", {}).items():
        face = game_cards(game).by_code.get(code)
        words.append(f"{n:,} × {face.name if face else code}")
    words += game.decks.filter(code__in=goods.get("decks", [])).values_list("name", flat=True)
    return ", ".join(words[:MOST_NAMED] + ["…"] * (len(words) > MOST_NAMED))
