"""The page on which people make and revoke their API tokens."""

from datetime import timedelta
from typing import Any, cast

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.models import Scope, Token, User
from accounts.tokens import games_played, issue_token, personal_tokens

LIFETIMES = [("", _("Never")), (1, _("In a day")), (30, _("In 30 days")), (365, _("In a year"))]


class TokenForm(forms.ModelForm[Token]):
    reach = forms.ChoiceField(label=_("It allows"), required=False)
    days = forms.TypedChoiceField(label=_("It expires"), choices=LIFETIMES, coerce=int, required=False)

    class Meta:
        model = Token
        fields = ["name"]

    def __init__(self, user: User, *args: Any) -> None:
        super().__init__(*args)
        self.user, self.games = user, {f"play:{game.slug}": game for game in games_played(user)}
        cast(forms.ChoiceField, self.fields["reach"]).choices = [
            *((scope.value, scope.label) for scope in (Scope.ALL, Scope.READ)),
            *((value, _("Only playing %s") % game.name) for value, game in self.games.items()),
        ]

    def issue(self) -> str:
        """Make the token that the form asks for, and return its secret."""
        name, reach, days = (self.cleaned_data[field] for field in ("name", "reach", "days"))
        expires_at = timezone.now() + timedelta(days=days) if days else None
        return issue_token(self.user, name, reach.partition(":")[0], self.games.get(reach), expires_at)[1]


@login_required
@never_cache
def tokens(request: HttpRequest) -> HttpResponse:
    """List the user's API tokens, and make one. Its secret is shown once, in the answer to the form."""
    user = cast(User, request.user)
    form = TokenForm(user, request.POST if request.method == "POST" else None)
    secret = ""
    if form.is_valid():
        secret, form = form.issue(), TokenForm(user)
    context = {"form": form, "secret": secret, "tokens": personal_tokens(user).order_by("-id")}
    return render(request, "accounts/tokens.html", context)


@login_required
@require_POST
def revoke_token(request: HttpRequest, pk: int) -> HttpResponse:
    """Revoke one of the user's tokens. One that is already gone, from another tab perhaps, is no error."""
    if not Token.objects.filter(pk=pk).exists():
        messages.info(request, _("That token was already revoked."))
        return redirect("tokens")
    token = get_object_or_404(Token, pk=pk, user=request.user)
    token.delete()
    messages.success(request, _("The token “%s” no longer works.") % token.name)
    return redirect("tokens")
