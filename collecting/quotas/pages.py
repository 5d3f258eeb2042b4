"""The admin's Quotas page: a creator's own, and for staff any account's."""

from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.models import CHANGE, LogEntry
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from accounts.models import User
from collecting.admin.pages import creator_page, render_admin, user_of
from collecting.models import GameUsage
from collecting.quotas.forms import QuotaForm
from collecting.quotas.usage import own_quotas, set_quotas, use_of

GAMES_LISTED = 100


@creator_page
def own(request: HttpRequest) -> HttpResponse:
    return _show(request, user_of(request), _("Quotas"), {})


@admin.site.admin_view
def of_account(request: HttpRequest, account: int) -> HttpResponse:
    user = get_object_or_404(User, pk=account, home_game=None, is_active=True)
    form = QuotaForm(request.POST if request.method == "POST" else None, initial=own_quotas(user.pk))
    if form.is_valid():
        set_quotas(user.pk, form.cleaned_data)
        said = _("Changed the quotas of %s.") % user.username
        LogEntry.objects.log_actions(user_of(request).pk, User.objects.filter(pk=user.pk), CHANGE, said)
        messages.success(request, said)
        return redirect("quotas:account", user.pk)
    return _show(request, user, _("Quotas of %s") % user.username, {"form": form})


def _show(request: HttpRequest, user: User, title: str, context: dict[str, Any]) -> HttpResponse:
    context["uses"] = use_of(user.pk).values()
    if user == request.user:  # unpublished games are hidden from staff too
        games = GameUsage.objects.filter(game__owner=user, game__retired=False).select_related("game")
        context["games"] = games.order_by("-picture_bytes", "-cards", "pk")[:GAMES_LISTED]
    return render_admin(request, "admin/quotas/quotas.html", title, context)
