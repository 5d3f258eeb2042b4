from typing import cast

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.models import Token, User


class TokenForm(forms.ModelForm[Token]):
    class Meta:
        model = Token
        fields = ["name"]


@login_required
@never_cache
def tokens(request: HttpRequest) -> HttpResponse:
    """List the user's API tokens, and make one. Its secret is shown once, in the answer to the form."""
    user = cast(User, request.user)
    form = TokenForm(request.POST if request.method == "POST" else None)
    secret = ""
    if form.is_valid():
        secret = Token.issue(user=user, name=form.cleaned_data["name"])[1]
        form = TokenForm()
    context = {"form": form, "secret": secret, "tokens": user.tokens.order_by("-id")}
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
