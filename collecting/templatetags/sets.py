"""Shows a set's symbol."""

from typing import Any

from django import template

from collecting.models import Game
from collecting.sets.listing import listed_sets
from collecting.sets.models import set_key

register = template.Library()


@register.inclusion_tag("sets/symbol.html")
def set_symbol(game: Game, name: str) -> dict[str, Any]:
    return {"set": listed_sets(game).get(set_key(name))}
