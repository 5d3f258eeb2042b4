"""New parts that are named for the creator."""

from itertools import count
from typing import Any

from django.utils.text import slugify
from django.utils.translation import gettext as _

from collecting.editing import Edit, checks
from collecting.models import Game, PackType

COPIED = ["description", "colour", "art", "drawing", "cost", "currency", "composition"]


def free_identity(game: Game, model: Any, name: str) -> str:
    """Make from the name a code or slug that no part has or had."""
    key = checks.IDENTITY[model]
    stem = (
        slugify(name)[: min(50, model._meta.get_field(key).max_length - 5)].strip("-")
        or model._meta.model_name
    )
    similar = model._base_manager.filter(game=game, **{f"{key}__startswith": stem})
    taken = set(similar.values_list(key, flat=True))
    return next(each for n in count(1) if (each := stem if n == 1 else f"{stem}-{n}") not in taken)


def duplicate_pack(edit: Edit, pack: PackType) -> PackType:
    """Save a copy of a pack type. It has pity counters and a history of its own."""
    name = _("%s copy") % pack.name[:180]
    copy = PackType(name=name, slug=free_identity(edit.game, PackType, name))
    for field in COPIED:
        setattr(copy, field, pack.art.name if field == "art" else getattr(pack, field))
    return edit.save(copy)
