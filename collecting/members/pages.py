"""The admin's Members page, on which the owner adds and removes members and a member may leave."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from accounts.players import find_player
from collecting.admin.forms import show_refusal
from collecting.admin.pages import member_page, owner_page, render_admin, user_of
from collecting.members import membership
from collecting.models.games import MEMBER_ROLES, Game, Member
from guards.refusals import Invalid, NotFound


class MemberForm(forms.Form):
    name = forms.CharField(label=_("Account name"), max_length=150, help_text=_("They sign up first."))
    role = forms.ChoiceField(label=_("Role"), choices=MEMBER_ROLES)


class HandoverForm(forms.Form):
    to = forms.ChoiceField(label=_("New owner"))
    stay_as = forms.ChoiceField(
        label=_("Your role afterwards"), choices=[*MEMBER_ROLES, ("", _("None: I leave"))], required=False
    )
    slug = forms.CharField(widget=forms.TextInput({"autocomplete": "off"}))

    def __init__(self, game: Game, data: Any) -> None:
        super().__init__(data, initial={"stay_as": "designer"})
        self.game = game
        to: Any = self.fields["to"]
        to.choices = list(game.members.order_by("id").values_list("user__username", "user__username"))
        self.fields["slug"].label = _("Type “%s” to confirm") % game.slug

    def clean_slug(self) -> str:
        if self.cleaned_data["slug"] != self.game.slug:
            raise forms.ValidationError(_("That is not the game's slug."))
        return self.game.slug


@member_page
def members(request: HttpRequest, game: Game) -> HttpResponse:
    form = MemberForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            member = _set_role(game, form, request)
        except Invalid as refusal:
            show_refusal(form, refusal)
        else:
            facts = {"name": member.user.username, "role": member.get_role_display()}
            messages.success(request, _("%(name)s is now: %(role)s. The game is in their admin.") % facts)
            return redirect(request.path)
    context = {"form": form, "members": game.members.select_related("user").order_by("id")}
    return render_admin(request, "admin/members/members.html", _("Members"), context)


def _set_role(game: Game, form: MemberForm, request: HttpRequest) -> Member:
    membership.require_owner(game, user_of(request))  # before telling which accounts there are
    account = find_player(form.cleaned_data["name"], "name")
    return membership.set_role(game, account, form.cleaned_data["role"], user_of(request))[0]


@member_page
@require_POST
def remove(request: HttpRequest, game: Game) -> HttpResponse:
    name = request.POST.get("name", "")
    try:
        membership.remove_member(game, name, user_of(request))
    except (Invalid, NotFound) as refusal:
        messages.warning(request, refusal.detail)
    else:
        messages.success(request, _("%(name)s has left “%(game)s”.") % {"name": name, "game": game.name})
    return _back(request, game)


@owner_page
def hand_over(request: HttpRequest, game: Game) -> HttpResponse:
    form = HandoverForm(game, request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            membership.hand_over(
                game, form.cleaned_data["to"], user_of(request), form.cleaned_data["stay_as"]
            )
        except Invalid as refusal:
            show_refusal(form, refusal)
        else:
            facts = {"name": game.owner.username, "game": game.name}
            messages.success(request, _("%(name)s now owns “%(game)s”.") % facts)
            return _back(request, game)
    return render_admin(request, "admin/members/hand_over.html", _("Hand the game over"), {"form": form})


def _back(request: HttpRequest, game: Game) -> HttpResponse:
    """Lead to the Members page, or out of the game if the user has just left it."""
    return (
        redirect("game-admin:members", game.slug) if game.role_of(request.user) else redirect("admin:index")
    )
