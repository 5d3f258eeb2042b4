"""Hides every page and route of showing off in a game that has turned `community` off."""

from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest
from django.http.response import HttpResponseBase

from collecting.access import View
from collecting.models import Game


def with_community(game: Game) -> Game:
    """Return the game, or raise Http404 if it has no Community tab."""
    if not game.community:
        raise Http404
    return game


def needs_community(view: View) -> View:
    """Make a page a 404 in a game that has no Community tab. Put it under `game_page` or `player_page`."""

    @wraps(view)
    def page(request: HttpRequest, game: Game, *args: Any, **route: Any) -> HttpResponseBase:
        return view(request, with_community(game), *args, **route)

    return page
