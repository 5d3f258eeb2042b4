from typing import cast

from django import forms
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import User
from guards.refusals import Forbidden, Invalid
from operations.account.deleting import OwnsGames, delete_account, has_password, require_confirmation
from operations.account.exporting import download_for


class DeletionForm(forms.Form):
    username = forms.CharField(label=_("Your username"), widget=forms.TextInput({"autocomplete": "off"}))
    password = forms.CharField(
        label=_("Your password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )
    delete_games = forms.BooleanField(label=_("Delete my games too, for all their players"))


@login_required
@never_cache
def account_data(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    games = list(user.games.order_by("name"))
    form = DeletionForm(request.POST if request.method == "POST" else None, label_suffix="")
    if not has_password(user):
        del form.fields["password"]
    if not games:
        del form.fields["delete_games"]
    if form.is_valid():
        try:
            require_confirmation(
                request, user, form.cleaned_data["username"], form.cleaned_data.get("password", "")
            )
            delete_account(user, delete_games=bool(games))
        except (Invalid, Forbidden, OwnsGames) as refusal:
            form.add_error(next(iter(refusal.facts.get("fields", ())), None), refusal.detail)
        else:
            logout(request)
            messages.success(request, _("Your account has been deleted."))
            return redirect("home")
    return render(request, "operations/account_data.html", {"form": form, "games": games})


@login_required
@never_cache
@require_safe
def download(request: HttpRequest) -> FileResponse:
    return download_for(cast(User, request.user))
