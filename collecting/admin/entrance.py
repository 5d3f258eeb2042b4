"""Where each role lands in a game's admin."""

from inspect import unwrap

from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import redirect

from collecting.admin.editors.games import overview
from collecting.admin.navigation import game_links
from collecting.admin.pages import member_page
from collecting.models.games import Game, Role


@member_page
def entrance(request: HttpRequest, game: Game) -> HttpResponseBase:
    """Show the overview of the game's design, or lead support to the first of their own pages."""
    if game.role_of(request.user) is Role.SUPPORT:
        return redirect(next(link.url for _title, links in game_links(game, Role.SUPPORT) for link in links))
    return unwrap(overview)(request, game)  # type: ignore[no-any-return]  # it has been admitted


entrance.roles = (Role.DESIGNER,)  # type: ignore[attr-defined]  # whose side bar lists it
