"""The trade screen: two binders side by side. The draft lives in its address, as `give.cards.c1=2`."""

from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.players import find_player
from collecting.binder.index import as_typed, binder_index
from collecting.display import CardFace
from collecting.journal.currencies import balances_of, currencies_of
from collecting.journal.goods import Goods, check_goods
from collecting.models import Game, Wallet
from guards.refusals import Invalid, Refusal
from shop.trading import listing, policy, trades
from shop.trading.needs import MISSING, Needs, needs_of, warnings_about
from shop.trading.preferences import shows_binder
from shop.trading.showing import Viewer

PER_PAGE = 18
PARTS = ("cards", "packs", "boxes", "currency")
Draft = dict[str, dict[str, dict[str, str]]]  # {side: {part: {code: quantity as typed}}}


class Pocket(NamedTuple):
    face: CardFace
    held: int | None  # None where the binder is private
    chosen: int
    wanted: int  # by the other side


class Amount(NamedTuple):
    """A number field for a currency, pack or box."""

    key: str
    name: str
    held: int | None
    chosen: str


def draft_url(game: Game, to: str, give: Goods, take: Goods, **more: object) -> str:
    """Return the address of the trade screen, filled in with these terms."""
    sides: dict[str, Any] = {"give": give, "take": take}
    lines = {
        f"{side}.{part}.{code}": quantity
        for side, goods in sides.items()
        for part in PARTS
        for code, quantity in goods.get(part, {}).items()
    }
    return f"{reverse('trading:new', args=[game.slug])}?{urlencode({'to': to, **lines, **more})}"


def read_draft(data: QueryDict) -> Draft:
    """Read both sides from a form or an address. `check_terms` checks them."""
    draft: Draft = {"give": {}, "take": {}}
    for key in data:
        side, _dot, rest = key.partition(".")
        part, _dot, code = rest.partition(".")
        if side in draft and part in PARTS and (quantity := str(data[key]).strip()):
            draft[side].setdefault(part, {})[code] = quantity
    return draft


def compose(request: HttpRequest, game: Game, wallet: Wallet) -> HttpResponse:
    """Show the draft, and on a POST offer it."""
    data = request.POST if request.method == "POST" else request.GET
    draft, name, counter = read_draft(data), data.get("to", "").strip(), data.get("counter", "")
    give, take = (_readable(game, draft[side]) for side in ("give", "take"))
    partner, refusal = None, None
    try:
        partner = find_player(name, "to", game=game) if name else None
        give, take = trades.check_terms(game, draft["give"], draft["take"])
        answered = listing.find_trade(wallet, int(counter[:20])) if counter.isdecimal() else None
        if request.method == "POST":
            if set(warnings_about(wallet, give)) - set(data.getlist("warned")):
                raise Invalid(_("Read the warning below, then send the offer again."))
            trade = trades.offer(wallet, partner, give, take, answered)
            messages.success(
                request, _("Your offer is sent.") if partner else _("Your offer is on the board.")
            )
            return redirect(trade)
        policy.require_settled_in(wallet)
    except Refusal as error:
        refusal = error
    viewer, rules = Viewer(wallet), policy.rules_of(game)
    other = Wallet.objects.filter(game=game, user=partner).first() if partner else None
    is_open = other and other.pk not in listing.blocked_with(wallet) and shows_binder(other)
    if other:
        other.game = game
    theirs = needs_of(other) if other and is_open else None
    context = {
        "game": game,
        "wallet": wallet,
        "rules": rules,
        "to": name,
        "partner": partner,
        "counter": counter,
        "refusal": refusal,
        "chosen_cards": [
            (f"{side}.cards.{code}", copies)
            for side, goods in (("give", give), ("take", take))
            for code, copies in goods.get("cards", {}).items()
        ],
        "deal": viewer.deal(give, take, rules.fee_percent),
        "warnings": warnings_about(wallet, give),
        "binders": [
            _binder(game, data, "give", give, viewer.needs, theirs)
            | {"amounts": _own_amounts(wallet, draft)},
            _binder(game, data, "take", take, theirs, viewer.needs)
            | {"amounts": _asked_amounts(game, draft)},
        ],
    }
    return render(request, "trading/new.html", context)


def _readable(game: Game, side: dict[str, dict[str, str]]) -> Goods:
    """Return the cards of a side that is perhaps refused, so that the player can still take them out."""
    try:
        return check_goods(game, {"cards": side.get("cards", {})}, allow_empty=True)
    except Invalid:
        return {}


def _binder(
    game: Game, data: QueryDict, side: str, goods: Goods, owner: Needs | None, reader: Needs | None
) -> dict[str, Any]:
    """List one page of the owner's cards, with what the reader wants first. Without an owner, list all."""
    index, barred, typed = binder_index(game), policy.untradeable_ids(game), data.get(f"{side}_q", "")
    faces = [face for face in index.ordered("rarity") if face.id not in barred]
    if owner:
        faces = [face for face in faces if face.id in owner.copies]
    for word in as_typed(typed[:100]).split():
        faces = [face for face in faces if word in index.words[face.id]]

    def wanted(face: CardFace) -> int:
        return reader.want(face) if reader else 0

    def place(face: CardFace) -> tuple[bool, bool, int]:
        return wanted(face) <= MISSING, not (owner and owner.can_spare(face.id)), -wanted(face)

    page = Paginator(sorted(faces, key=place), PER_PAGE).get_page(data.get(f"{side}_page"))
    chosen = goods.get("cards", {})
    pockets = [
        Pocket(face, owner.copies[face.id] if owner else None, chosen.get(face.code, 0), wanted(face))
        for face in page
    ]
    return {"side": side, "q": typed, "page": page, "pockets": pockets, "is_known": owner is not None}


def _own_amounts(wallet: Wallet, draft: Draft) -> list[Amount]:
    sealed = wallet.sealed.filter(opened_at=None)
    held = {
        "currency": balances_of(wallet),
        "packs": dict(sealed.filter(box=None).values_list("pack_type__slug").annotate(Count("pk"))),
        "boxes": dict(sealed.exclude(box=None).values_list("box__slug").annotate(Count("pk"))),
    }
    return [
        Amount(f"give.{part}.{code}", name, held[part].get(code, 0), chosen)
        for part, code, name in _countables(wallet.game)
        if (chosen := draft["give"].get(part, {}).get(code, "")) or held[part].get(code)
    ]


def _asked_amounts(game: Game, draft: Draft) -> list[Amount]:
    return [
        Amount(f"take.{part}.{code}", name, None, draft["take"].get(part, {}).get(code, ""))
        for part, code, name in _countables(game)
    ]


def _countables(game: Game) -> list[tuple[str, str, str]]:
    """List the part, code and name of each currency, pack and box that a trade may hold."""
    currencies = currencies_of(game) if policy.rules_of(game).currency else {}
    return [
        *(("currency", code, currency.name) for code, currency in currencies.items()),
        *(("packs", slug, name) for slug, name in game.pack_types.values_list("slug", "name")),
        *(("boxes", slug, name) for slug, name in game.boxes.values_list("slug", "name")),
    ]
