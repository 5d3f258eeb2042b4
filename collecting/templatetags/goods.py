"""Goods and balances, each drawn by one template wherever they appear."""

from typing import Any, NamedTuple

from django import template

from collecting.display import CardFace, game_cards
from collecting.journal.currencies import balances_of
from collecting.journal.goods import Goods
from collecting.models import Box, Game, PackType
from collecting.models.visibility import by_revision
from collecting.sets.goods import without_hidden

register = template.Library()

LINES_SHOWN = 16  # The rest wait behind "and 40 more".


class Line(NamedTuple):
    part: str  # the key in the goods
    code: str
    name: str
    quantity: int
    face: CardFace | None = None


@register.inclusion_tag("parts/goods.html")
def goods(game: Game, goods: Goods, signed: bool = False, linked: bool = False) -> dict[str, Any]:
    """Show a bundle of currency, packs, boxes, decks and cards, with the rarest cards first.

    `signed` is for a journal entry's changes. `linked` leads from each card to its page in the binder.
    """
    parts: dict[str, Any] = dict(without_hidden(game, goods or {}))
    lines = [Line("currency", code, "", amount) for code, amount in parts.get("currency", {}).items()]
    for part in ("packs", "boxes", "decks"):
        listed = parts.get(part, {})
        for code, quantity in (dict.fromkeys(listed, 1) if part == "decks" else listed).items():
            lines.append(Line(part, code, _names(game)[part].get(code, code), quantity))
    lines += _card_lines(game, parts.get("cards", {}))
    shown, more = lines[:LINES_SHOWN], lines[LINES_SHOWN:]
    return {"game": game, "lines": shown, "more": more, "signed": signed, "linked": linked}


def _card_lines(game: Game, copies: dict[str, int]) -> list[Line]:
    faces = game_cards(game).by_code if copies else {}
    lines = [
        Line("cards", code, face.name if (face := faces.get(code)) else code, quantity, face)
        for code, quantity in copies.items()
    ]
    return sorted(lines, key=lambda line: -line.face.rarity.rank if line.face else 0)


@by_revision
def _names(game: Game) -> dict[str, dict[str, str]]:
    """Name the game's packs, boxes and decks by slug or code, deleted ones too."""
    return {
        "packs": dict(PackType.with_retired.filter(game=game).values_list("slug", "name")),
        "boxes": dict(Box.with_retired.filter(game=game).values_list("slug", "name")),
        "decks": dict(game.decks.values_list("code", "name")),
    }


register.simple_tag(balances_of, name="balances")
