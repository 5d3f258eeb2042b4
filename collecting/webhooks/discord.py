"""Words rare pulls, trades and announcements as Discord messages that ping nobody."""

import re
from collections.abc import Sequence
from typing import Any

from django.conf import settings
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from collecting.display import CardFace, game_cards
from collecting.journal.currencies import currency_named
from collecting.journal.history import changes_in
from collecting.models import Game, JournalEntry
from collecting.webhooks.models import Webhook

Json = dict[str, Any]
PULLS, TRADES, ANNOUNCEMENTS = "pack.opened", "trade.completed", "announcement.posted"
TYPES = [PULLS, TRADES]  # unless the webhook names others
POSSIBLE_TYPES = [*TYPES, ANNOUNCEMENTS]
MAX_EMBEDS, MAX_CONTENT, MAX_TITLE = 10, 2000, 256  # Discord's; ten such embeds stay within its 6,000


def messages(webhook: Webhook, events: Sequence[Json]) -> list[Json | None]:
    """Return the message for each event, or None for one that is not worth telling."""
    words = {PULLS: _pull, TRADES: _trade, ANNOUNCEMENTS: _announcement}
    return [words[event["type"]](webhook, event) if event["type"] in words else None for event in events]


def test_message(game: Game) -> Json:
    return _message(_("News of **%s** will appear here.") % _plain(game.name))


def _pull(webhook: Webhook, event: Json) -> Json | None:
    cards, data = game_cards(webhook.game), event["data"]
    rare = webhook.rarities or [rarity.name for rarity in cards.rarities[-1:]]
    dealt = (cards.by_code.get(card["code"]) for card in data.get("cards", ()))
    if not (faces := [face for face in dealt if face and face.rarity.name in rare]):
        return None
    facts = {"player": _plain(event["display_name"]), "pack": _plain(data["note"])}
    return _message(_("**%(player)s** opened %(pack)s and pulled:") % facts, faces)


def _trade(webhook: Webhook, event: Json) -> Json | None:
    """Tell of both sides at once, on the event of the first. Each side of a trade has its own."""
    game, data = webhook.game, event["data"]
    sides = JournalEntry.objects.filter(kind=data.get("kind"), source_id=data.get("source"))
    entries = list(sides.filter(wallet__game=game).select_related("wallet__user").order_by("pk"))
    if not entries or entries[0].pk != data["entry"]:
        return None
    lines, faces, by_code = [_("A trade was made.")], [], game_cards(game).by_code
    for entry, changes in zip(entries, changes_in(game, entries), strict=True):
        if got := _gains(game, dict(changes)):
            facts = {"player": _plain(entry.wallet.user.shown_name), "goods": _plain(got)}
            lines.append(_("**%(player)s** got %(goods)s") % facts)
        faces += [by_code[code] for code, n in changes.get("cards", {}).items() if n > 0 and code in by_code]
    return _message("\n".join(lines), faces)


def _announcement(webhook: Webhook, event: Json) -> Json:
    return _message(f"**{_plain(event['data']['title'])}**\n{_plain(event['data']['text'])}")


def _gains(game: Game, changes: Json) -> str:
    names = {
        "currency": {code: currency_named(game, code).name for code in changes.get("currency", ())},
        "cards": {
            c: face.name for c in changes.get("cards", ()) if (face := game_cards(game).by_code.get(c))
        },
        "packs": dict(game.pack_types.values_list("slug", "name")),
        "boxes": dict(game.boxes.values_list("slug", "name")),
    }
    gains = [(n, names[part].get(key, key)) for part in changes for key, n in changes[part].items() if n > 0]
    return Truncator(", ".join(f"{n:,} × {name}" for n, name in gains)).chars(400)


def _message(content: str, faces: Sequence[CardFace] = ()) -> Json:
    by_code = {face.code: face for face in faces}
    rarest_first = sorted(by_code.values(), key=lambda face: -face.rarity.rank)
    embeds = [_embed(face) for face in rarest_first[:MAX_EMBEDS]]
    return {
        "content": Truncator(content).chars(MAX_CONTENT),
        "embeds": embeds,
        "allowed_mentions": {"parse": []},
    }


def _embed(face: CardFace) -> Json:
    embed: Json = {"title": _plain(face.name)[:MAX_TITLE], "description": _plain(face.rarity.name)}
    if face.rarity.colour:
        embed["color"] = int(face.rarity.colour[1:], 16)
    if face.uploaded_art and settings.SITE_URL:  # Discord fetches it, and cannot show a drawing's SVG
        embed["image"] = {"url": settings.SITE_URL + face.art_url}
    return embed


def _plain(text: str) -> str:
    """Escape Discord's markup, so that a name stays a name and cannot become a link or a mention."""
    return re.sub(r"([\\*_~`|<>\[\]#@:])", r"\\\1", text)
