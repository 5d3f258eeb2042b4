"""The admin's Invitations page."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from accounts.players import find_player
from collecting.admin.forms import show_refusal
from collecting.admin.moments import MomentField
from collecting.admin.pages import render_admin, support_page, user_of
from collecting.admin.paging import page_of
from collecting.invitations import inviting
from collecting.models import Game
from guards.refusals import Invalid, NotFound

ROWS_PER_PAGE = 30


class InvitationForm(forms.Form):
    name = forms.CharField(
        label=_("For whom"), required=False, max_length=100, help_text=_("A note. Players never see it.")
    )
    uses = forms.IntegerField(
        label=_("How many may join"),
        required=False,
        min_value=1,
        max_value=inviting.MAX_USES,
        help_text=_("Empty: any number."),
    )

    def __init__(self, game: Game, data: Any) -> None:
        super().__init__(data)
        end = MomentField(label=_("Join by"), required=False, help_text=_("Empty: no end."))
        end.use_zone(game.zone)
        self.fields["expires_at"] = end


@support_page
def invitations(request: HttpRequest, game: Game) -> HttpResponse:
    form = InvitationForm(game, request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            inviting.invite(game, user_of(request), **form.cleaned_data)
        except Invalid as refusal:
            show_refusal(form, refusal)
        else:
            messages.success(request, _("The link is ready. Copy it and send it."))
            return redirect(request.path)
    context = {
        "form": form,
        "page": page_of(request, inviting.invitations_of(game).order_by("-id"), ROWS_PER_PAGE),
        "site": request.build_absolute_uri("/").rstrip("/"),
        "inside": inviting.admitted(game).count(),
        "outside": inviting.never_invited(game).count(),
    }
    return render_admin(request, "invitations/list.html", _("Invitations"), context)


@support_page
@require_POST
def revoke(request: HttpRequest, game: Game, invitation: int) -> HttpResponse:
    inviting.revoke(game, invitation, user_of(request), keep_players="keep_players" in request.POST)
    messages.success(request, _("The link no longer works."))
    return redirect("invitations:list", game.slug)


@support_page
def players(request: HttpRequest, game: Game) -> HttpResponse:
    """List who has been let in. A POST lets in one account or all earlier players, or puts one out."""
    if request.method == "POST":
        try:
            messages.success(request, _change(request, game))
        except (Invalid, NotFound) as refusal:
            messages.error(request, refusal.detail)
        return redirect(request.path)
    page = page_of(request, inviting.admitted(game).order_by("-created_at", "-id"), ROWS_PER_PAGE)
    context = {"page": page, "outside": inviting.never_invited(game).count()}
    return render_admin(request, "invitations/players.html", _("Invited players"), context)


def _change(request: HttpRequest, game: Game) -> str:
    by, asked = user_of(request), request.POST
    if "earlier" in asked:
        return _("Earlier players let in: %d.") % inviting.admit_earlier_players(game, by)
    if "remove" in asked:
        inviting.remove(game, player := find_player(asked["remove"], active_only=False, game=game), by)
        return _("%s is out. Their collection is kept.") % player.shown_name
    inviting.admit(game, player := find_player(asked.get("name", "").strip(), game=game), by)
    return _("%s is in, and finds the game on their front page.") % player.shown_name
