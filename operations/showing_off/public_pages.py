"""What anyone who can see the game may open: a public profile, a shared pull or deck, and their pictures."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from boosters.receipts import verify
from collecting.access import game_page, visible_game
from collecting.binder.completion import Completion
from collecting.deckbuilding.decklists import write_decklist
from collecting.display import game_cards
from collecting.exports.addresses import site_address
from collecting.models import Game, PlayerDeck, Wallet
from operations.showing_off import profiles
from operations.showing_off.links import find_link, rareness
from operations.showing_off.previews import Preview, link_preview, preview_jpeg, profile_preview
from operations.showing_off.switch import needs_community, with_community
from shop.models import Opening
from shop.pages.pulls import in_reveal_order, one_by_one
from shop.receipts.issuing import receipt_of
from shop.receipts.keys import signed_by

CARDS_PER_PAGE, MOST_SETS = 48, 12


def _show(request: HttpRequest, name: str, preview: Preview, context: dict[str, Any]) -> HttpResponse:
    address = site_address(request) + request.path
    unfurl = {"preview": preview, "address": address, "picture": f"{address}picture.jpg?v={preview.version}"}
    return render(request, f"showing_off/{name}.html", context | unfurl)


@require_safe
@never_cache
@game_page
@needs_community
def profile(request: HttpRequest, game: Game, wallet: Wallet | None, name: str) -> HttpResponse:
    found = profiles.find_profile(game, name, request.user)
    binder = profiles.held_by(found.wallet)
    completion = Completion(binder)
    sets = [completion.of_set(each) for each in binder.index.set_choices]
    held = profiles.rarest_held(binder, request.GET.get("q", "")) if found.shows_binder else []
    page = Paginator(held, CARDS_PER_PAGE).get_page(request.GET.get("page"))
    context = {
        "game": game,
        "wallet": wallet,
        "profile": found,
        "is_own": wallet == found.wallet,
        "showcase": profiles.showcase_of(found, binder),
        "progress": completion.of_game(),
        "sets": sorted((each for each in sets if each.owned), key=lambda each: -each.percent)[:MOST_SETS],
        "page": page,
        "pockets": [(face, binder.copies[face.id]) for face in page],
    }
    return _show(request, "profile", profile_preview(found, binder), context)


@require_safe
@never_cache
@game_page
@needs_community
def shared(request: HttpRequest, game: Game, wallet: Wallet | None, key: str) -> HttpResponse:
    link = find_link(game, key)
    context: dict[str, Any] = {"game": game, "wallet": wallet, "link": link, "is_own": wallet == link.wallet}
    context["profile_url"] = profiles.public_profile_urls(game, [link.wallet]).get(link.wallet_id)
    if link.opening:
        context |= _pull(game, link.opening)
    if link.deck:
        context |= _deck(game, link.deck)
    return _show(request, "pull" if link.opening else "deck", link_preview(link), context)


def _pull(game: Game, opening: Opening) -> dict[str, Any]:
    receipt = receipt_of(game, opening)
    verdict = verify(receipt)
    hand = in_reveal_order(one_by_one(opening.cards, game_cards(game)))
    return {"opening": opening, "hand": hand, "verdict": verdict, "signed_by": signed_by(verdict)}


def _deck(game: Game, deck: PlayerDeck) -> dict[str, Any]:
    faces = game_cards(game).by_code
    main, sideboard = (
        sorted(((faces[code], n) for code, n in part.items()), key=lambda row: rareness(row[0]), reverse=True)
        for part in (deck.cards, deck.sideboard)
    )
    return {"main": main, "sideboard": sideboard, "decklist": write_decklist(game, deck)}


@require_safe
@never_cache
def profile_picture(request: HttpRequest, game: str, name: str) -> HttpResponse:
    found = profiles.find_profile(with_community(visible_game(game, request.user)), name, request.user)
    return HttpResponse(preview_jpeg(profile_preview(found, profiles.held_by(found.wallet))), "image/jpeg")


@require_safe
@never_cache
def shared_picture(request: HttpRequest, game: str, key: str) -> HttpResponse:
    link = find_link(with_community(visible_game(game, request.user)), key)
    return HttpResponse(preview_jpeg(link_preview(link)), "image/jpeg")
