"""Read-only admin lists of what happens in a creator's games."""

from typing import Any

from django.contrib.admin import SimpleListFilter
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from unfold.admin import ModelAdmin

from collecting.access import games_run_by
from collecting.admin.navigation import focus_on


class GameFilter(SimpleListFilter):
    """Django's own filter on a foreign key would list every creator's games."""

    title = _("game")
    parameter_name = "game"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        self.path = model_admin.game_path
        return list(games_run_by(request.user).order_by("name").values_list("slug", "name"))

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(**{f"{self.path}__slug": self.value()}) if self.value() else queryset


class GameScopedAdmin(ModelAdmin):
    """Shows each creator the rows of their own games. Keep foreign keys out of `list_filter`."""

    game_path = "game"  # the look-up from this model to its game, such as "wallet__game"
    open_to_creators = True
    actions = None
    list_display_links = None

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        rows: QuerySet[Any] = super().get_queryset(request)
        return rows.filter(**{f"{self.game_path}__in": games_run_by(request.user)})

    def get_list_filter(self, request: HttpRequest) -> list[Any]:
        return [GameFilter, *self.list_filter]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        if game := games_run_by(request.user).filter(slug=request.GET.get("game", "")).first():
            focus_on(request, game)
        title = {"title": str(self.opts.verbose_name_plural).capitalize()}
        return super().changelist_view(request, title | (extra_context or {}))

    def get_urls(self) -> list[Any]:
        """The list alone: there is no form, history or confirmation page through which to leak."""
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
