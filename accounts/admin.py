"""Accounts and their plans, for the site's staff."""

from datetime import time
from typing import Any

from allauth.account.admin import EmailAddress  # type: ignore[attr-defined]
from allauth.socialaccount.admin import SocialAccount, SocialApp, SocialToken  # type: ignore[attr-defined]
from allauth.socialaccount.providers.openid.admin import OpenIDNonce, OpenIDStore  # type: ignore[attr-defined]
from django import forms
from django.contrib import admin
from django.contrib.auth.admin import Group  # type: ignore[attr-defined]
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from unfold.admin import ModelAdmin

from accounts.models import User

# Imported from their admin modules, so that they are registered by now. Nothing here edits them.
admin.site.unregister([Group, EmailAddress, SocialAccount, SocialApp, SocialToken, OpenIDNonce, OpenIDStore])


class EndOfDayField(forms.SplitDateTimeField):
    """A date and a time, where a date alone means the end of that day."""

    def compress(self, data_list: Any) -> Any:
        if data_list and data_list[0] and data_list[1] in self.empty_values:
            data_list = [data_list[0], time(23, 59, 59)]
        return super().compress(data_list)


@admin.register(User)
class UserAdmin(ModelAdmin):
    """Staff set plans. Only a superuser can block an account or make staff, and nobody can set a password."""

    list_display = ("username", "email", "plan", "plan_ends", "is_pro", "is_active", "date_joined")
    list_filter = ("plan", "is_staff", "is_active")
    search_fields = ("username", "email")
    ordering = ("username",)
    readonly_fields = ("username", "email", "date_joined", "last_login", "quotas")
    actions = None

    @admin.display(description=_("Pro now"), boolean=True)
    def is_pro(self, user: User) -> bool:
        return user.is_pro

    @admin.display(description=_("Quotas"))
    def quotas(self, user: User) -> str:
        if not user.is_active:
            return "–"
        return format_html(
            '<a href="{}">{}</a>', reverse("quotas:account", args=[user.pk]), _("See and change")
        )

    def get_queryset(self, request: HttpRequest) -> Any:
        """List site accounts only. A server-owned player is looked after at their game's desk."""
        return super().get_queryset(request).filter(home_game=None)

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name == "plan_ends":
            kwargs["form_class"] = EndOfDayField
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        fieldsets = [
            (_("Plan"), {"fields": ["plan", "plan_ends"]}),
            (_("Account"), {"fields": self.readonly_fields}),
        ]
        if request.user.is_superuser:
            fieldsets.append((_("Access"), {"fields": ["is_active", "is_staff", "is_superuser"]}))
        return fieldsets

    def lookup_allowed(self, lookup: str, value: Any, request: Any = None) -> bool:
        """Allow only the listed filters. Django would take any column, the password's hash too."""
        return lookup.partition("__")[0] in self.list_filter

    def has_module_permission(self, request: HttpRequest) -> bool:
        return request.user.is_staff or request.user.is_superuser

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_module_permission(request)

    has_change_permission = has_view_permission

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
