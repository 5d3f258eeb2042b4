"""The players' pages for trading: the board, their trades, their matches and their choices."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.players import find_player
from collecting.access import View, player_page
from collecting.binder.index import as_typed, binder_index
from collecting.models import Game, PackType, Wallet
from guards import sql
from guards.refusals import Invalid, Refusal
from shop.pages.pulls import Pulled, in_reveal_order
from shop.trading import composer, listing, policy, preferences, trades
from shop.trading.matching import matches_for
from shop.trading.models import TRADED, Trade
from shop.trading.needs import warnings_about
from shop.trading.showing import Viewer

PER_PAGE = 12


def trading_page(view: Callable[..., HttpResponse]) -> View:
    """Make a player's page that a game without trading does not have."""

    @wraps(view)
    def page(request: HttpRequest, game: Game, wallet: Wallet, **route: Any) -> HttpResponse:
        if not policy.rules_of(game).enabled:
            raise Http404
        return view(request, game, wallet, **route)

    return player_page(page)


new = trading_page(composer.compose)


def _render(request: HttpRequest, wallet: Wallet, name: str, **context: Any) -> HttpResponse:
    game = wallet.game
    waiting = listing.still_open(wallet.trades_offered.all()).count()
    common = {
        "game": game,
        "wallet": wallet,
        "section": name,
        "rules": policy.rules_of(game),
        "waiting": waiting,
    }
    return render(request, f"trading/{name}.html", common | context)


@trading_page
def board(request: HttpRequest, game: Game, wallet: Wallet) -> HttpResponse:
    """Show the open offers to anyone, searched by the cards that they give or ask for."""
    offers, viewer, index = listing.board_for(wallet), Viewer(wallet), binder_index(game)
    words, show = as_typed(request.GET.get("q", "")[:100]).split(), request.GET.get("show", "")
    faces = index.faces
    for word in words:
        faces = [face for face in faces if word in index.words[face.id]]
    if code := request.GET.get("card"):
        faces = [face for face in faces if face.code == code]
    if show == "wanted":
        faces = [face for face in faces if viewer.needs.want(face)]
    elif show == "spare":
        faces = [face for face in faces if viewer.needs.can_spare(face.id)]
    if words or code or show:
        given = {"wanted": True, "offered": True, "spare": False, "asked": False}.get(show)
        offers = listing.with_cards(offers, [face.id for face in faces[: sql.MOST_VALUES]], given)
    page = Paginator(offers, PER_PAGE).get_page(request.GET.get("page"))
    card = faces[0] if code and faces else None
    return _render(request, wallet, "board", page=page, shown=viewer.trades(page), show=show, card=card)


@trading_page
def mine(request: HttpRequest, game: Game, wallet: Wallet) -> HttpResponse:
    """Show the offers that wait for the player, then their own, then the trades that are over."""
    own, viewer = listing.trades_of(wallet), Viewer(wallet)
    still_open = listing.still_open(own)
    over = Paginator(own.exclude(pk__in=still_open.values("pk")), PER_PAGE).get_page(request.GET.get("page"))
    groups = [
        (_("Offered to you"), viewer.trades(still_open.filter(to=wallet)[: trades.MAX_OPEN])),
        (_("Your open offers"), viewer.trades(still_open.filter(maker=wallet))),
        (_("Earlier"), viewer.trades(over)),
    ]
    return _render(request, wallet, "mine", groups=[group for group in groups if group[1]], page=over)


@player_page
def one_trade(request: HttpRequest, game: Game, wallet: Wallet, trade: int) -> HttpResponse:
    """Show a trade, and on a POST accept or cancel it. It stays when trading is turned off."""
    found, refusal = listing.find_trade(wallet, trade), None
    if request.method == "POST":
        try:
            return _act(request, wallet, found)
        except Refusal as error:
            found, refusal = listing.find_trade(wallet, trade), error
    may_accept = found.is_open and found.maker_id != wallet.pk
    maker = found.maker.user.username
    return _render(
        request,
        wallet,
        "trade",
        shown=Viewer(wallet).trade(found),
        refusal=refusal,
        warnings=warnings_about(wallet, found.take) if may_accept else [],
        counter_url=composer.draft_url(game, maker, found.take, found.give, counter=found.pk),
    )


def _act(request: HttpRequest, wallet: Wallet, trade: Trade) -> HttpResponse:
    if request.POST.get("action") == "accept":
        if trade.is_open and set(warnings_about(wallet, trade.take)) - set(request.POST.getlist("warned")):
            raise Invalid(_("Read the warning below, then accept again."))
        trades.accept(wallet, trade)
        return redirect("trading:arrived", wallet.game.slug, trade.pk)
    if request.POST.get("action") != "cancel":
        raise Invalid(_("Accept the trade, or cancel it."))
    trades.cancel(wallet, trade)
    is_own = trade.maker_id == wallet.pk
    messages.success(request, _("Cancelled. All that you offered is back.") if is_own else _("Declined."))
    return redirect(trade)


@player_page
def arrived(request: HttpRequest, game: Game, wallet: Wallet, trade: int) -> HttpResponse:
    """Reveal what an accepted trade brought the player, as a pack is revealed."""
    found = listing.find_trade(wallet, trade)
    shown = Viewer(wallet).trade(found)
    if not (found.taker_id and wallet.pk in (found.maker_id, found.taker_id) and shown.other):
        return redirect(found)
    earlier = wallet.journal.exclude(kind=TRADED, source_id=found.pk).filter(at__lte=found.ended_at)
    hand = [
        Pulled(card.face, card.copies, new=not earlier.filter(cards__has_key=str(card.face.id)).exists())
        for card in reversed(shown.deal.gets.cards)
    ]
    title = _("From %s") % shown.other.user.shown_name
    parcel = PackType(game=game, slug="trade", name=title, colour=game.colour)
    return _render(
        request, wallet, "arrived", shown=shown, hand=in_reveal_order(hand), title=title, parcel=parcel
    )


@trading_page
def matches(request: HttpRequest, game: Game, wallet: Wallet) -> HttpResponse:
    """Show who has what the player needs, each with a trade to propose."""
    viewer = Viewer(wallet)
    rows = [
        {
            "match": match,
            "deal": viewer.deal(match.give, match.take),
            "url": composer.draft_url(game, match.wallet.user.username, match.give, match.take),
        }
        for match in matches_for(wallet)
    ]
    page = Paginator(rows, PER_PAGE).get_page(request.GET.get("page"))
    return _render(request, wallet, "matches", page=page, trader=preferences.preferences_of(wallet))


@trading_page
def privacy(request: HttpRequest, game: Game, wallet: Wallet) -> HttpResponse:
    """Show the player's choices and blocks, and on a POST change one."""
    refusal = None
    if request.method == "POST":
        try:
            return _choose(request, wallet)
        except Invalid as error:
            refusal = error
    trader, blocks = preferences.preferences_of(wallet), preferences.blocks_of(wallet)
    return _render(request, wallet, "privacy", trader=trader, blocks=blocks, refusal=refusal)


def _choose(request: HttpRequest, wallet: Wallet) -> HttpResponse:
    form, game = request.POST, wallet.game
    if "join" in form:
        preferences.save_preferences(wallet, findable=True)
        return redirect("trading:matches", game.slug)
    if "block" in form:
        preferences.block(wallet, find_player(form["block"].strip(), game=game))
    elif "unblock" in form:
        preferences.unblock(wallet, find_player(form["unblock"], game=game, active_only=False))
    else:
        preferences.save_preferences(wallet, findable="findable" in form, takes_offers="takes_offers" in form)
    messages.success(request, _("Saved."))
    return redirect("trading:privacy", game.slug)
