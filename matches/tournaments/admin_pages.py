"""The admin's pages for events: hosting paid ones, and the rules and statistics of drafting."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from collecting.admin.forms import attempt, show_refusal
from collecting.admin.pages import designer_page, render_admin, support_page, user_of
from collecting.admin.paging import page_of
from collecting.display import game_cards
from collecting.ledger import wallet_of
from collecting.models import Game
from guards.refusals import Invalid, Refusal
from matches.tournaments import access, hosting, settings
from matches.tournaments.forms import CreatorsHostForm, RulesForm
from matches.tournaments.statistics import EVENTS_READ, statistics_of

EVENTS_A_PAGE, CARDS_A_PAGE = 30, 300
ORDERS = ("seen", "picked", "pools", "decks", "matches", "win_percent")


@support_page
def tournaments(request: HttpRequest, game: Game) -> HttpResponse:
    form = CreatorsHostForm(game, request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            return redirect(hosting.host(wallet_of(game, user_of(request)), **form.terms()))
        except Refusal as refusal:
            show_refusal(form, Invalid(refusal.detail))
    context = {"form": form, "page": page_of(request, access.overview(game), EVENTS_A_PAGE)}
    return render_admin(request, "tournaments/admin_events.html", _("Events"), context)


@designer_page
def drafting(request: HttpRequest, game: Game) -> HttpResponse:
    form = RulesForm(game, request.POST if request.method == "POST" else None)
    if form.is_valid() and attempt(
        request, game, form, lambda edit: settings.save_rules(edit, **form.cleaned_data)
    ):
        messages.success(request, _("Saved. Events that are hosted from now on follow these rules."))
        return redirect(request.path)
    events, cards = statistics_of(game)
    if (order := request.GET.get("order", "")) in ORDERS:
        cards.sort(key=lambda card: -(getattr(card, order) or 0))
    context = {
        "form": form,
        "basics": [game_cards(game).by_code[code] for code in settings.basic_cards_of(game)],
        "events": events,
        "events_read": EVENTS_READ,
        "page": page_of(request, cards, CARDS_A_PAGE),
    }
    return render_admin(request, "tournaments/admin_drafting.html", _("Drafting"), context)
