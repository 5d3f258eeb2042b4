"""The admin's list of players, its page for one, and what support does from there."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.db.models import QuerySet
from django.db.models.functions import Lower
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.players import shown_name
from boosters.receipts import verify
from collecting.admin.forms import show_refusal
from collecting.admin.pages import View, render_admin, support_page, user_of
from collecting.admin.paging import page_of
from collecting.display import game_cards
from collecting.journal.checks import NotOwned
from collecting.journal.currencies import currencies_of
from collecting.members.changes import goods_in_words
from collecting.models import Game, Wallet
from collecting.suspensions import suspension_of
from guards.refusals import InsufficientFunds, Invalid
from operations.desk import players, removals, suspending
from operations.desk.forms import GoodsForm, ReasonForm, SuspensionForm
from operations.desk.models import Removal
from operations.desk.player_tabs import TABS, tabs_for
from shop.receipts.issuing import receipt_of

PER_PAGE = 50
ORDERS: dict[str, tuple[Any, ...]] = {
    "newest": ("-id",),
    "name": (Lower(shown_name("user")), "id"),
    "balance": ("-balance", "id"),
}


def about_a_player(view: Callable[..., HttpResponse]) -> View:
    """Open a page to support, and call `view(request, wallet, ...)` for the route's <int:wallet>."""

    @wraps(view)
    def page(request: HttpRequest, game: Game, wallet: int, **route: Any) -> HttpResponse:
        found = get_object_or_404(Wallet.objects.select_related("user"), game=game, pk=wallet)
        found.game = game
        return view(request, found, **route)

    return support_page(page)


def _searched(request: HttpRequest, game: Game) -> QuerySet[Wallet]:
    return players.search(game, request.GET.get("q", ""), only_suspended="suspended" in request.GET)


@support_page
def player_list(request: HttpRequest, game: Game) -> HttpResponse:
    order = ORDERS.get(request.GET.get("order", ""), ORDERS["newest"])
    page = page_of(request, _searched(request, game).order_by(*order), PER_PAGE)
    context = {"page": page, "players": players.sum_up(game, list(page)), "currencies": currencies_of(game)}
    return render_admin(request, "desk/players.html", _("Players"), context)


@support_page
def export(request: HttpRequest, game: Game) -> FileResponse:
    return players.csv_download(game, _searched(request, game))


@about_a_player
def player(request: HttpRequest, wallet: Wallet) -> HttpResponse:
    tab = request.GET["tab"] if request.GET.get("tab") in TABS else "journal"
    context = {
        "player": players.sum_up(wallet.game, [wallet])[0],
        "tabs": tabs_for(wallet),
        "tab": tab,
        "tab_template": f"desk/tabs/{tab}.html",
    }
    return _render(request, wallet, "player", wallet.user.shown_name, context | TABS[tab][1](request, wallet))


@about_a_player
def opening(request: HttpRequest, wallet: Wallet, pk: int) -> HttpResponse:
    found = get_object_or_404(wallet.openings.select_related("sealed"), pk=pk)
    receipt, faces = receipt_of(wallet.game, found), game_cards(wallet.game).by_code
    context = {"opening": found, "receipt": receipt, "verdict": verify(receipt)}
    context["faces"] = [faces[card["code"]] for card in found.cards]
    return _render(request, wallet, "opening", found.pack_name, context)


@about_a_player
def reverse(request: HttpRequest, wallet: Wallet, kind: str, pk: int) -> HttpResponse:
    gifts: Any = wallet.grants if kind == "grant" else wallet.rewards
    gift, form = get_object_or_404(gifts, pk=pk), ReasonForm(request)
    if form.is_valid():
        asked = {"reason": form.cleaned_data["reason"], "partial": "partial" in request.POST}
        try:
            return _taken(request, removals.reverse(wallet.game, gift, user_of(request), **asked))
        except (InsufficientFunds, NotOwned, removals.AlreadyReversed) as refusal:
            form.add_error(None, refusal.detail)
    context = {
        "form": form,
        "gift": gift,
        "reversal": Removal.objects.filter(**{kind: gift}).first(),
        "claim": removals.claim_on_gift(wallet, gift),
    }
    title = _("Reverse a grant") if kind == "grant" else _("Reverse a reward")
    return _render(request, wallet, "reverse", title, context)


@about_a_player
def take(request: HttpRequest, wallet: Wallet) -> HttpResponse:
    form, left = GoodsForm(request, wallet.game, _("Take")), None
    if form.is_valid():
        asked: Any = form.cleaned_data | {"by": user_of(request), "partial": "partial" in request.POST}
        try:
            return _taken(request, removals.take_goods(wallet.game, wallet.user, **asked))
        except Invalid as refusal:
            show_refusal(form, refusal)
        except (InsufficientFunds, NotOwned) as refusal:
            form.add_error(None, refusal.detail)
            left = refusal.facts.get("left")
    return _render(request, wallet, "take", _("Take goods"), {"form": form, "left": left})


@about_a_player
def suspend(request: HttpRequest, wallet: Wallet) -> HttpResponse:
    form = SuspensionForm(request, suspension_of(wallet.game, wallet.user))
    if form.is_valid():
        asked = {"reason": form.cleaned_data["reason"], "ends_at": form.ends_at()}
        try:
            suspending.suspend(wallet.game, wallet.user, user_of(request), **asked)
        except Invalid as refusal:
            show_refusal(form, refusal)
        else:
            return _done(request, wallet, _("Suspended %s.") % wallet.user.shown_name)
    return _render(request, wallet, "suspend", _("Suspend %s") % wallet.user.shown_name, {"form": form})


@about_a_player
@require_POST
def lift(request: HttpRequest, wallet: Wallet) -> HttpResponse:
    suspending.lift(wallet.game, wallet.user, user_of(request))
    return _done(request, wallet, _("%s can play again.") % wallet.user.shown_name)


def _render(
    request: HttpRequest, wallet: Wallet, page: str, title: str, context: dict[str, Any]
) -> HttpResponse:
    return render_admin(request, f"desk/{page}.html", title, {"wallet": wallet, **context})


def _taken(request: HttpRequest, removal: Removal) -> HttpResponse:
    wallet = removal.wallet
    facts = {
        "goods": goods_in_words(wallet.game, removal.taken) or _("nothing"),
        "player": wallet.user.shown_name,
    }
    return _done(request, wallet, _("Took %(goods)s from %(player)s.") % facts)


def _done(request: HttpRequest, wallet: Wallet, message: str) -> HttpResponse:
    messages.success(request, message)
    return redirect("desk:player", wallet.game.slug, wallet.pk)
