"""What every admin page about one game is built on."""

from collections.abc import Callable
from functools import wraps
from typing import Any, cast

from django.contrib import admin
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _

from accounts.models import User
from collecting.admin.navigation import focus_on
from collecting.models.games import Game, Role
from collecting.models.visibility import previewing
from collecting.sets.releasing import catch_up
from collecting.suspensions import refuse_suspended_member

View = Callable[..., HttpResponseBase]


def creator_page(view: View) -> View:
    """Open an admin page to anyone signed in. The view must show them only what is theirs."""
    view.open_to_creators = True  # type: ignore[attr-defined]
    return cast(View, admin.site.admin_view(cast(Any, view)))


def page_for(*roles: Role) -> Callable[[View], View]:
    """Make a decorator that opens a page to a game's owner and to its members in these roles.

    It calls `view(request, game, ...)` for the route's <slug:game>. Another member gets a 403, and anyone
    else a 404. The side bar shows a link only to those whom its page admits.
    """

    def decorate(view: View) -> View:
        @wraps(view)
        def page(request: HttpRequest, game: str, **route: Any) -> HttpResponseBase:
            found = get_object_or_404(Game, slug=game)
            if (role := found.role_of(request.user)) is None:
                raise Http404
            focus_on(request, catch_up(found), role)
            if role not in (Role.OWNER, *roles):
                context = {"roles": [Role.OWNER, *roles]}
                return render_admin(request, "admin/other_role.html", _("Not your role"), context, 403)
            if request.method not in ("GET", "HEAD"):
                refuse_suspended_member(found, request.user)
            # Support hands goods to players, so its pages show only what players may have.
            with previewing(roles != (Role.SUPPORT,)):
                return view(request, found, **route)

        page.roles = roles  # type: ignore[attr-defined]
        return creator_page(page)

    return decorate


owner_page = game_admin_page = page_for()
designer_page = page_for(Role.DESIGNER)
support_page = page_for(Role.SUPPORT)
member_page = page_for(Role.DESIGNER, Role.SUPPORT)


def render_admin(
    request: HttpRequest, template: str, title: object, context: dict[str, Any], status: int = 200
) -> HttpResponse:
    """Render a template that extends admin/game_page.html, with `game` and `role` in its context."""
    return render(
        request, template, {**admin.site.each_context(request), "title": title, **context}, status=status
    )


def user_of(request: HttpRequest) -> User:
    return cast(User, request.user)
