"""The admin site. Anyone signed in may enter; what is not theirs is not there."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.utils.translation import gettext_lazy as _
from unfold.sites import UnfoldAdminSite

from collecting.access import may_create_games
from collecting.admin.navigation import navigation
from collecting.admin.paging import page_of
from collecting.members.roles import games_worked_on
from collecting.models.games import Role

OPEN_SITE_VIEWS = {"index", "logout", "password_change", "i18n_javascript", "catch_all_view"}
GAMES_PER_PAGE = 48


class CreatorSite(UnfoldAdminSite):
    site_header = site_title = "cardgame"

    def has_permission(self, request: HttpRequest) -> bool:
        return request.user.is_active

    def admin_view(self, view: Callable[..., Any], cacheable: bool = False) -> Any:
        """Keep a view to staff, unless it is known to show creators nothing but their own games."""
        holder = getattr(view, "__self__", None)
        is_open = getattr(holder or view, "open_to_creators", False) or (
            holder is self and view.__name__ in OPEN_SITE_VIEWS
        )

        @wraps(view)
        def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            if not (is_open or request.user.is_staff or request.user.is_superuser):
                raise PermissionDenied
            return view(request, *args, **kwargs)

        return super().admin_view(guarded, cacheable)

    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """Lead to the site's one sign-in page, so that its rate limits cannot be side-stepped."""
        return redirect_to_login(request.GET.get("next") or "/admin/")

    def password_change(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return redirect("account_change_password")

    def index(self, request: HttpRequest, extra_context: Any = None) -> Any:
        games = games_worked_on(request.user, *Role).select_related("owner").order_by("-id")
        page = page_of(request, games, GAMES_PER_PAGE)
        context = {
            "title": _("Your games"),
            "page": page,
            "colours": [game.colour for game in page],
            "may_create": may_create_games(request.user),
        }
        return render(request, "admin/games.html", self.each_context(request) | context)

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        context: dict[str, Any] = super().each_context(request)
        # The palette is in the stylesheet, next to the players' one.
        look = {"theme": "dark", "colors": None, "styles": [static("game_admin/theme.css")]}
        return context | look | navigation(request, context["available_apps"])
