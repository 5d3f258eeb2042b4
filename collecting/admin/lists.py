"""Read-only admin lists of what happens in a creator's games."""

from typing import Any

from django.contrib.admin import SimpleListFilter
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from unfold.admin import ModelAdmin

from collecting.admin.navigation import focus_on
from collecting.members.roles import games_worked_on
from collecting.models.games import Role


class GameFilter(SimpleListFilter):
    """A filter by the user's games. Django's own, on a foreign key, would list every creator's."""

    title = _("game")
    parameter_name = "game"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        self.path = model_admin.game_path
        games = games_worked_on(request.user, *model_admin.roles)
        return list(games.order_by("name").values_list("slug", "name"))

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(**{f"{self.path}__slug": self.value()}) if self.value() else queryset


class GameScopedAdmin(ModelAdmin):
    """A list of rows from the games that the user works on. Keep foreign keys out of `list_filter`."""

    game_path = "game"  # the look-up from this model to its game, such as "wallet__game"
    roles: tuple[Role, ...] = (Role.SUPPORT,)  # who sees the rows, besides the owner
    open_to_creators = True
    actions = None
    list_display_links = None

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        rows: QuerySet[Any] = super().get_queryset(request)
        return rows.filter(**{f"{self.game_path}__in": games_worked_on(request.user, *self.roles)})

    def get_list_filter(self, request: HttpRequest) -> list[Any]:
        return [GameFilter, *self.list_filter]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        if (
            game := games_worked_on(request.user, *self.roles)
            .filter(slug=request.GET.get("game", ""))
            .first()
        ):
            focus_on(request, game)
        title = {"title": str(self.opts.verbose_name_plural).capitalize()}
        return super().changelist_view(request, title | (extra_context or {}))

    def get_urls(self) -> list[Any]:
        """Route to the list alone, so that no form, history or confirmation page can leak."""
        return [route for route in super().get_urls() if (route.name or "").endswith("_changelist")]

    def has_module_permission(self, request: HttpRequest) -> bool:
        return True

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    has_delete_permission = has_change_permission
