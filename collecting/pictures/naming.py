"""Finds the rows that name stored pictures."""

import re
from collections.abc import Iterator
from typing import Any

from django.apps import apps
from django.db.models import Model, QuerySet

from collecting.models import Game
from guards.images import PictureField

PICTURE_NAME = re.compile(r"[0-9a-f]{64}\w{0,10}\.webp")


def picture_columns(games: QuerySet[Game] | list[int]) -> Iterator[tuple[QuerySet[Any], str]]:
    """Yield each column of pictures, after these games' rows that have one there, deleted or hidden too."""
    for model in apps.get_models():
        for field in model._meta.concrete_fields:
            if isinstance(field, PictureField):
                rows = model._base_manager.filter(**{f"{_link_to_game(model)}__in": games})
                yield rows.exclude(**{field.name: ""}).order_by(), field.name


def _link_to_game(model: type[Model]) -> str:
    return "pk" if model is Game else "game"


def names_in(text: str) -> set[str]:
    """Return the pictures that a text names, such as an entry of the undo history."""
    # Looking for the ending first is many times faster than trying the pattern at each place.
    ends = (ending.end() for ending in re.finditer(r"\.webp", text))
    return {found[0] for end in ends if (found := PICTURE_NAME.search(text, max(0, end - 79), end))}
