"""Gathers the dates of a game's sets, packs, boxes, offers and quests."""

from datetime import datetime
from typing import Any, NamedTuple

from collecting.models import Game


class GameDate(NamedTuple):
    at: datetime
    kind: str  # "set", "pack", "box", "offer" or "quest"
    key: str  # a set's name, or else the slug
    name: str
    change: str  # "starts" or "ends"


def dates_of(game: Game) -> list[GameDate]:
    """List every start and end, past ones too, in order of time."""
    found = [
        GameDate(each.releases_at, "set", each.name, each.name, "starts")
        for each in game.sets.all()
        if each.releases_at and not each.draft
    ]
    parts: dict[str, Any] = {
        "pack": game.pack_types,
        "box": game.boxes,
        "offer": game.offers,
        "quest": game.quests,
    }
    for kind, rows in parts.items():
        for slug, name, *moments in rows.values_list("slug", "name", "starts_at", "ends_at"):
            changes = zip(moments, ("starts", "ends"), strict=True)
            found += [GameDate(at, kind, slug, name, change) for at, change in changes if at]
    return sorted(found, key=lambda date: date.at)
