"""A game's server keys and its change log."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from collecting.admin.pages import game_admin_page, member_page, render_admin, user_of
from collecting.admin.paging import page_of
from collecting.editing.server_keys import issue_server_key, revoke_server_key
from collecting.gamefile.history import with_undo_state
from collecting.models import Game, ServerKey
from collecting.models.games import KeyScope

CHANGES_PER_PAGE = 50


class KeyForm(forms.ModelForm[ServerKey]):
    players = forms.BooleanField(
        label=KeyScope.PLAYERS.label,
        required=False,
        help_text=gettext_lazy("For a game with its own client. Such a key can spend what any player owns."),
    )

    class Meta:
        model = ServerKey
        fields = ["name"]


@game_admin_page
def keys(request: HttpRequest, game: Game) -> HttpResponse:
    form, secret = KeyForm(request.POST if request.method == "POST" else None), ""
    if form.is_valid():
        # No redirect: the secret would have to wait in a cookie or in the database.
        scopes = [KeyScope.PLAYERS] if form.cleaned_data["players"] else []
        secret = issue_server_key(game, user_of(request), form.cleaned_data["name"], scopes)[1]
        form = KeyForm()
    context = {"form": form, "secret": secret, "keys": game.server_keys.order_by("-id")}
    return render_admin(request, "admin/editors/keys.html", _("Server keys"), context)


@game_admin_page
@require_POST
def revoke(request: HttpRequest, game: Game, pk: int) -> HttpResponse:
    revoke_server_key(key := get_object_or_404(game.server_keys, pk=pk), user_of(request))
    messages.success(request, _("Revoked “%s”.") % key.name)
    return redirect("game-admin:keys", game.slug)


@member_page
def changes(request: HttpRequest, game: Game) -> HttpResponse:
    log = with_undo_state(game.changes_seen_by(request.user)).filter(
        summary__icontains=request.GET.get("q", "").strip()
    )
    page = page_of(request, log.order_by("-id"), CHANGES_PER_PAGE)
    return render_admin(request, "admin/editors/changes.html", _("Change log"), {"page": page})
