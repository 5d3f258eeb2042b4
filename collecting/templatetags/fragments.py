"""Draws the parts of pages that many requests have in common once, and keeps them."""

from collections.abc import Hashable

from django import template
from django.conf import settings
from django.template.loader import render_to_string
from django.utils.translation import get_language

from collecting.models import Game
from collecting.models.visibility import cache_key
from guards.caching import kept

register = template.Library()


@register.simple_tag
def fragment(name: str, game: Game | None = None, **values: Hashable) -> str:
    """Include a template that sees only the game and these values, cached until one of them changes.

    It has no request, user or CSRF token, so it cannot hand one player's to another. A row among the values
    must be a part of the game, since only an edit of the game draws it afresh.
    """
    if settings.DEBUG:
        return render_to_string(name, {"game": game, **values})
    version = game and (cache_key(game), game.row_version)
    return _drawn(name, game, version, get_language(), *values.items())


@kept
def _drawn(name: str, game: Game | None, version: object, language: str, *values: tuple[str, object]) -> str:
    return render_to_string(name, {"game": game, **dict(values)})
