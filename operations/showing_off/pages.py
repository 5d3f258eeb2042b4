"""The Community tab: leaderboards, rare pulls, and where a player chooses what to show."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST, require_safe

from collecting.access import player_page
from collecting.admin.paging import page_of
from collecting.models import Game, Wallet
from guards.refusals import Invalid, NotFound
from operations.showing_off import links, profiles
from operations.showing_off.leaderboards import BOARDS, ranking, with_names
from operations.showing_off.rare_pulls import rare_pulls
from operations.showing_off.scores import cards_to_collect
from operations.showing_off.switch import needs_community

PLACES_PER_PAGE, CARDS_PER_PAGE, LINKS_PER_PAGE = 50, 24, 30


class ChoicesForm(forms.Form):
    public = forms.BooleanField(label=_("Anyone who can see the game may see my profile"), required=False)
    shows_binder = forms.BooleanField(label=_("My profile shows my whole binder"), required=False)
    on_leaderboards = forms.BooleanField(label=_("Rank me on the leaderboards"), required=False)
    in_rare_pulls = forms.BooleanField(label=_("Show my cards among the rare pulls"), required=False)


def _show(request: HttpRequest, name: str, wallet: Wallet, **context: Any) -> HttpResponse:
    shared = {"game": wallet.game, "wallet": wallet, "section": name}
    return render(request, f"showing_off/{name}.html", shared | context)


@require_safe
@player_page
@needs_community
def leaderboard(request: HttpRequest, game: Game, wallet: Wallet, board: str = "completion") -> HttpResponse:
    places = ranking(game, board, wallet)
    page = page_of(request, places, PLACES_PER_PAGE)
    return _show(
        request,
        "leaderboard",
        wallet,
        board=board,
        title=BOARDS[board],
        page=page,
        places=with_names(game, page),
        own=places.place_of(wallet),
        total=len(cards_to_collect(game)) if board == "completion" else 0,
    )


@require_safe
@player_page
@needs_community
def pulls(request: HttpRequest, game: Game, wallet: Wallet) -> HttpResponse:
    return _show(request, "rare_pulls", wallet, pulls=rare_pulls(game))


@player_page
@needs_community
def choices(request: HttpRequest, game: Game, wallet: Wallet) -> HttpResponse:
    """Show the player's choices and showcase, and on a POST save the choices."""
    if request.method == "POST" and (form := ChoicesForm(request.POST)).is_valid():
        profiles.change_profile(wallet, **form.cleaned_data)
        messages.success(request, _("Saved."))
        return redirect(request.path)
    profile, binder = profiles.profile_of(wallet), profiles.held_by(wallet)
    chosen = profiles.chosen_cards(profile, binder)
    others = [face for face in profiles.rarest_held(binder, request.GET.get("q", "")) if face not in chosen]
    return _show(
        request,
        "choices",
        wallet,
        form=ChoicesForm(initial={name: getattr(profile, name) for name in ChoicesForm.base_fields}),
        profile_url=profiles.profile_url(game, wallet.user),
        chosen=chosen,
        size=profiles.SHOWCASE_SIZE,
        page=Paginator(others, CARDS_PER_PAGE).get_page(request.GET.get("page")),
    )


@require_POST
@player_page
@needs_community
def showcase(request: HttpRequest, game: Game, wallet: Wallet) -> HttpResponse:
    try:
        profiles.put_in_showcase(wallet, request.POST.get("card", ""), shown="remove" not in request.POST)
    except Invalid as refusal:
        messages.error(request, refusal.detail)
    return redirect(reverse("showing-off:choices", args=[game.slug]) + "#showcase")


@player_page
@needs_community
def own_links(request: HttpRequest, game: Game, wallet: Wallet) -> HttpResponse:
    """List the player's links, and on a POST withdraw one."""
    if request.method == "POST":
        try:
            links.withdraw(wallet, request.POST.get("key", ""))
            messages.success(request, _("The link is withdrawn."))
        except NotFound as refusal:
            messages.warning(request, refusal.detail)
        return redirect(request.path)
    page = Paginator(links.links_of(wallet), LINKS_PER_PAGE).get_page(request.GET.get("page"))
    return _show(request, "links", wallet, page=page)


@require_POST
@player_page
@needs_community
def share_opening(request: HttpRequest, game: Game, wallet: Wallet, pk: int) -> HttpResponse:
    return redirect(links.share_opening(wallet, pk)[0])


@require_POST
@player_page
@needs_community
def share_deck(request: HttpRequest, game: Game, wallet: Wallet, pk: int) -> HttpResponse:
    return redirect(links.share_deck(wallet, pk)[0])
