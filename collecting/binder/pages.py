import secrets
from collections.abc import Callable, Sequence
from itertools import groupby, islice
from typing import Any, TypeVar

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.gzip import gzip_page

from collecting.access import player_page
from collecting.binder import sources
from collecting.binder.browsing import read_filters
from collecting.binder.completion import Completion
from collecting.binder.contents import SHOWS, Binder, Filters
from collecting.binder.spares import (
    can_scrap,
    decks_holding,
    left_short,
    shortfall_warning,
    spares_of,
    summed,
)
from collecting.binder.stacks import stack_of, stacked, variants_of
from collecting.binder.wishing import still_wanted
from collecting.display import find_face, game_cards
from collecting.journal.currencies import balance_of
from collecting.journal.history import entries_with_card
from collecting.models import Game, Wallet

Item = TypeVar("Item")

PAGE_SIZE = 36
SETS_PAGE_SIZE = 12
SETS_IN_STRIP = 3
BUYS_SHOWN = 3
ORIGINS_SHOWN = 5
PLAYERS_SHOWS, CREATORS_SHOWS = ("all", "owned", "missing", "wished"), ("all", "held")
SORT_LABELS = {"number": _("By number"), "name": _("By name"), "rarity": _("By rarity"), "cost": _("By cost")}


def paged(
    request: HttpRequest, items: Sequence[Item], shown_as: Callable[[Item], Any], size: int = PAGE_SIZE
) -> dict[str, Any]:
    """Return the asked page and its items, each passed through `shown_as`."""
    page = Paginator(items, size).get_page(request.GET.get("page"))
    return {"page": page, "items": [shown_as(item) for item in page]}


def _render(request: HttpRequest, name: str, binder: Binder, **context: Any) -> HttpResponse:
    wallet = binder.wallet
    shared = {"game": wallet.game, "wallet": wallet, "binder": binder, "section": name}
    shared["counted"] = not binder.owns_everything
    return render(request, f"collecting/binder/{name}.html", shared | context)


@gzip_page
@player_page
def cards(request: HttpRequest, game: Game, wallet: Wallet) -> HttpResponse:
    binder, filters = Binder(wallet), read_filters(request.GET)
    completion = Completion(binder)
    names = binder.index.set_choices
    strip = names[:SETS_IN_STRIP]
    if filters.set in names and filters.set not in strip:
        strip[-1] = filters.set
    whole = completion.of_game()
    export = request.GET.copy()
    export["show"] = "owned" if filters.show == "all" else filters.show
    return _render(
        request,
        "cards",
        binder,
        filters=filters,
        shows={show: SHOWS[show] for show in (CREATORS_SHOWS if binder.owns_everything else PLAYERS_SHOWS)},
        sorts={key: label for key, label in SORT_LABELS.items() if key != "cost" or binder.index.has_costs},
        rarities=game_cards(game).rarities,
        set_names=names,
        whole=whole,
        counted=not binder.owns_everything or filters.show == "held",
        sets=[completion.of_set(name) for name in strip],
        progress=completion.of_set(filters.set) if filters.set in names else whole,
        export_query=export.urlencode(),
        **paged(request, stacked(binder, filters), lambda faces: stack_of(binder, faces)),
    )


@player_page
def sets(request: HttpRequest, game: Game, wallet: Wallet) -> HttpResponse:
    binder = Binder(wallet)
    completion = Completion(binder)
    listed = paged(
        request,
        ["", *binder.index.set_choices] if completion.set_names else [],
        lambda name: completion.of_set(name) if name else completion.of_game(),
        SETS_PAGE_SIZE,
    )
    return _render(request, "sets", binder, **listed)


@player_page
def wishlist(request: HttpRequest, game: Game, wallet: Wallet) -> HttpResponse:
    binder = Binder(wallet)
    wanted = still_wanted(binder)
    by_currency = groupby(sources.best_buys(game, wanted), lambda buy: buy.product.currency)
    buys = [buy for _currency, ranked in by_currency for buy in islice(ranked, BUYS_SHOWN)]
    faces = binder.browse(Filters(show="wished", sort="rarity"))
    listed = paged(request, faces, lambda face: stack_of(binder, [face]))
    return _render(request, "wishlist", binder, wanted=wanted, buys=buys, **listed)


@player_page
def spares(request: HttpRequest, game: Game, wallet: Wallet) -> HttpResponse:
    binder = Binder(wallet)
    found = spares_of(binder)
    return _render(
        request,
        "spares",
        binder,
        total=summed(found),
        key=secrets.token_hex(16),
        priced=[r for r in game_cards(game).rarities if r.refund or r.craft_cost is not None],
        **paged(request, found, lambda spare: spare),
    )


@player_page
def card(request: HttpRequest, game: Game, wallet: Wallet, code: str) -> HttpResponse:
    """Show the player's holding of one card. The details dialog borrows this page's panel."""
    binder, face = Binder(wallet), find_face(game, code)
    pocket, most = binder.pocket(face), face.rarity.max_copies
    decks = decks_holding(wallet, code)
    entries = list(entries_with_card(wallet, face.id)[: ORIGINS_SHOWN + 1])
    return _render(
        request,
        "card",
        binder,
        face=face,
        pocket=pocket,
        variants=variants_of(binder, face),
        sources=sources.found_in(game, code),
        decks=decks,
        origins=[(entry, entry.cards[str(face.id)]) for entry in entries[:ORIGINS_SHOWN]],
        has_earlier_origins=len(entries) > ORIGINS_SHOWN,
        warning=shortfall_warning(face, left_short(wallet, decks, face, pocket.copies - 1)),
        can_scrap=can_scrap(game, face),
        at_maximum=most is not None and pocket.copies >= most,
        short=max((face.rarity.craft_cost or 0) - balance_of(wallet, game.craft_currency), 0),
        key=secrets.token_hex(16),
    )
