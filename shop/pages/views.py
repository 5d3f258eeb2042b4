"""The pages that only read."""

import secrets
from collections.abc import Iterable
from typing import Any

from django.core.exceptions import PermissionDenied
from django.core.paginator import Page, Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page

from collecting.access import game_page, player_page
from collecting.display import GameCards, find_face, game_cards, some_cards
from collecting.journal.currencies import currencies_of
from collecting.journal.history import entries_with_card
from collecting.models import Game, Wallet
from collecting.models.games import Role
from guards import limits
from shop.models import Opening
from shop.offers.showing import deals
from shop.opening import MAX_CLIENT_SEED
from shop.pages.contents import contents, sample_pull
from shop.pages.offers import Offer, offers
from shop.pages.pulls import Pulled, Pulls, in_reveal_order, one_by_one
from shop.pages.shelf import piles
from shop.pages.story import entries_showing, story_of

RECENT_OPENINGS = 3
OPENINGS_PER_PAGE = 10
CARDS_PER_PAGE = 120
ROWS_PER_PAGE = 50
OPENED = Opening.objects.only("pack_name", "opened_at", "cards").order_by("id")
LATEST = OPENED.reverse()


@gzip_page
@never_cache
@game_page
def packs(request: HttpRequest, game: Game, wallet: Wallet | None) -> HttpResponse:
    is_creator = game.allows(request.user, Role.DESIGNER)
    context = {"offers": offers(game, wallet, is_creator=is_creator), **_buying(request, game)}
    context["deals"] = deals(game, wallet, timezone.now())
    if wallet:
        shelf = piles(wallet)
        openable = [pile.size for pile in shelf if getattr(pile.product, "recipe_digest", "")]
        context |= {
            "piles": shelf,
            "sealed_count": sum(pile.size for pile in shelf),
            "all_packs": sum(openable) if len(openable) > 1 else 0,
            "longest_seed": MAX_CLIENT_SEED,
            "openings": _with_cards(game, LATEST.filter(wallet_id=wallet.pk)[:RECENT_OPENINGS]),
        }
    return _show(request, "packs", game, wallet, **context)


@gzip_page
@never_cache
@game_page
def pack_contents(request: HttpRequest, game: Game, wallet: Wallet | None, pack: str) -> HttpResponse:
    pack_type = get_object_or_404(game.pack_types, slug=pack)
    context = {"offer": Offer(game, wallet, pack_type), **_buying(request, game)}
    if pack_type.recipe:
        inside = contents(game, pack_type, wallet)
        by_chance = pack_type.recipe.mode == "chance"
        context |= {
            "rows": inside.rows,
            "by_chance": by_chance,
            "averaged": not by_chance and pack_type.recipe.mode != "fixed",
            "page": _page(request, inside.cards, CARDS_PER_PAGE),
            "shows_copies": any(copies is not None for _face, copies in inside.cards),
            "owned_count": sum(bool(copies) for _face, copies in inside.cards),
        }
    return _show(request, "contents", game, wallet, **context)


@never_cache
@player_page
def preview(request: HttpRequest, game: Game, wallet: Wallet, pack: str) -> HttpResponse:
    if not game.allows(request.user, Role.DESIGNER):
        raise PermissionDenied
    pack_type = get_object_or_404(game.pack_types, slug=pack)
    hand = in_reveal_order(one_by_one((card.to_json() for card in sample_pull(pack_type)), game_cards(game)))
    title = _("Preview: %s") % pack_type.name
    return _show(request, "opened", game, wallet, title=title, hand=hand, page=hand)


@gzip_page
@player_page
def opened(request: HttpRequest, game: Game, wallet: Wallet, first: int, last: int) -> HttpResponse:
    """Show the player's openings from one id to another, both included."""
    openings = OPENED.filter(wallet_id=wallet.pk, pk__gte=first, pk__lte=last)
    pulls = Pulls(_cards_in(game, openings) if first == last else game_cards(game))
    for opening in openings if first == last else openings.iterator():
        pulls.add(opening.cards)
    if not pulls.packs:
        raise Http404
    if pulls.packs == 1:
        hand, title = in_reveal_order(one_by_one(opening.cards, pulls.shown)), opening.pack_name
    else:
        hand, title = pulls.hits, _("%d packs opened") % pulls.packs
    page = _page(request, pulls.best_first, CARDS_PER_PAGE)
    return _show(request, "opened", game, wallet, title=title, pulls=pulls, hand=hand, page=page)


def draw_reveal(game: Game, wallet: Wallet, opening: Opening) -> str:
    """Draw the parts of `opened` that the reveal of one pack borrows."""
    hand = in_reveal_order(one_by_one(opening.cards, _cards_in(game, [opening])))
    context = {"game": game, "wallet": wallet, "title": opening.pack_name, "hand": hand}
    return render_to_string("shop/parts/one_pack.html", context)


@player_page
def sealed(request: HttpRequest, game: Game, wallet: Wallet) -> HttpResponse:
    waiting = wallet.sealed.filter(opened_at=None, box=None).select_related("pack_type").order_by("id")
    return _show(request, "sealed", game, wallet, page=_page(request, waiting, ROWS_PER_PAGE))


@gzip_page
@player_page
def history(request: HttpRequest, game: Game, wallet: Wallet) -> HttpResponse:
    page = _page(request, LATEST.filter(wallet_id=wallet.pk), OPENINGS_PER_PAGE)
    return _show(request, "history", game, wallet, page=page, openings=_with_cards(game, list(page)))


@player_page
def ledger(request: HttpRequest, game: Game, wallet: Wallet) -> HttpResponse:
    """Show the player's balances and their journal: all of it, one sort of thing, or one card's part."""
    show = request.GET.get("show", "")
    filters = {"": _("Everything")}
    filters |= {f"currency:{code}": currency.name for code, currency in currencies_of(game).items()}
    filters |= {"cards": _("Cards"), "packs": _("Packs")}
    face = find_face(game, request.GET["card"]) if "card" in request.GET else None
    show = show if show in filters else ""
    entries = entries_with_card(wallet, face.id) if face else entries_showing(wallet, show)
    page = _page(request, entries, ROWS_PER_PAGE)
    context = {"filters": filters, "show": show, "face": face, "story": story_of(game, wallet, list(page))}
    pending = wallet.rewards.filter(status="pending").order_by("-id")[:ROWS_PER_PAGE]
    return _show(request, "wallet", game, wallet, page=page, pending=pending, **context)


def _show(request: HttpRequest, name: str, game: Game, wallet: Wallet | None, **context: Any) -> HttpResponse:
    return render(request, f"shop/{name}.html", {"game": game, "wallet": wallet, **context})


def _page(request: HttpRequest, items: Any, size: int) -> Page[Any]:
    return Paginator(items, size).get_page(request.GET.get("page"))


def _buying(request: HttpRequest, game: Game) -> dict[str, Any]:
    """Return the context that a Buy form needs."""
    return {
        "key": secrets.token_hex(16),
        "most_bought": limits.MAX_QUANTITY,
        "is_creator": game.allows(request.user, Role.DESIGNER),
    }


def _with_cards(game: Game, openings: Iterable[Opening]) -> list[tuple[Opening, list[Pulled]]]:
    shown = _cards_in(game, openings)
    return [(opening, one_by_one(opening.cards, shown)) for opening in openings]


def _cards_in(game: Game, openings: Iterable[Opening]) -> GameCards:
    return some_cards(game, {card["code"] for opening in openings for card in opening.cards})
