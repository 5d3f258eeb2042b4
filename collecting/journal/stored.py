"""Goods that a game keeps for later, and which must follow the game's edits."""

from typing import Any, cast

from django.apps import apps

from collecting.journal.goods import Goods
from collecting.models import MAIN, Game
from collecting.models.fields import StoredGoods


def still_there(game: Game, goods: Goods) -> Goods:
    """Return the goods without whatever the game no longer has."""
    parts: dict[str, Any] = dict(goods)
    sources: dict[str, tuple[Any, str]] = {
        "currency": (game.currencies, "code"),
        "cards": (game.cards, "code"),
        "packs": (game.pack_types, "slug"),
        "boxes": (game.boxes, "slug"),
        "decks": (game.decks, "code"),
    }
    left: Any = {}
    for part, named in parts.items():
        rows, key = sources[part]
        known = set(rows.filter(**{f"{key}__in": list(named)}).values_list(key, flat=True))
        kept = [name for name in named if name in known or (part, name) == ("currency", MAIN)]
        if kept:
            left[part] = kept if part == "decks" else {name: named[name] for name in kept}
    return cast(Goods, left)


def follow_slug(game_id: int, part: str, old: str, new: str) -> None:
    """Rename a pack type or box in every `StoredGoods` field of a game's rows."""
    for model in apps.get_models():
        for field in model._meta.concrete_fields:
            if isinstance(field, StoredGoods):
                rows = model._base_manager.filter(**{"pk" if model is Game else "game_id": game_id})
                for pk, goods in rows.filter(**{f"{field.name}__{part}__has_key": old}).values_list(
                    "pk", field.name
                ):
                    goods[part] = {new if slug == old else slug: n for slug, n in goods[part].items()}
                    rows.filter(pk=pk).update(**{field.name: goods})
