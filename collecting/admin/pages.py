"""What every admin page about one game is built on."""

from collections.abc import Callable
from functools import wraps
from typing import Any, cast

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, render

from accounts.models import User
from collecting.access import games_run_by
from collecting.admin.navigation import focus_on

View = Callable[..., HttpResponseBase]


def creator_page(view: View) -> View:
    """An admin page for anyone signed in. The view must show them only what is theirs."""
    view.open_to_creators = True  # type: ignore[attr-defined]
    return cast(View, admin.site.admin_view(cast(Any, view)))


def game_admin_page(view: View) -> View:
    """Calls `view(request, game, ...)` for the route's <slug:game>. Another creator's game is a 404."""

    @wraps(view)
    def page(request: HttpRequest, game: str, **route: Any) -> HttpResponseBase:
        found = get_object_or_404(games_run_by(request.user), slug=game)
        focus_on(request, found)
        return view(request, found, **route)

    return creator_page(page)


def render_admin(
    request: HttpRequest, template: str, title: object, context: dict[str, Any], status: int = 200
) -> HttpResponse:
    """Renders a template that extends admin/game_page.html. `game` is in its context."""
    return render(
        request, template, {**admin.site.each_context(request), "title": title, **context}, status=status
    )


def user_of(request: HttpRequest) -> User:
    return cast(User, request.user)
