from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from unfold.admin import ModelAdmin

from tabletop.hosting import close_table
from tabletop.models import Table


@admin.register(Table)
class TableAdmin(ModelAdmin):
    """Lets the site's staff see every table, and close one."""

    list_display = ("name", "game", "host", "listed", "active_at")
    list_filter = ("listed",)
    list_select_related = ("game", "host")
    search_fields = ("name", "game__name", "host__username")
    ordering = ("-active_at",)

    def has_module_permission(self, request: HttpRequest) -> bool:
        return request.user.is_superuser

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_superuser

    has_delete_permission = has_view_permission

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def delete_model(self, request: HttpRequest, obj: Table) -> None:
        close_table(obj, request.user)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Table]) -> None:
        for table in queryset:
            close_table(table, request.user)
