from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from collecting.access import player_page
from collecting.binder.browsing import read_filters
from collecting.binder.contents import SHOWS, Binder
from collecting.binder.pages import paged
from collecting.deckbuilding import limits
from collecting.deckbuilding.decklists import write_decklist
from collecting.deckbuilding.figures import cost_curve, duel_faces, in_cost_order, pool_index
from collecting.deckbuilding.saving import find_deck
from collecting.deckbuilding.validation import (
    Fault,
    Verdict,
    allowed_copies,
    copies_by_base,
    copies_listed,
    judge,
    judge_all,
    sideboard_of,
    size_range,
)
from collecting.display import CardFace, game_cards
from collecting.models import Game, Wallet
from duel.stats import TOP_COST

POOL_PAGE_SIZE = 30
DECKS_PAGE_SIZE = 12


class Choice(NamedTuple):
    face: CardFace
    used: int
    allowed: int
    spent: bool = False  # the deck has room for no more of it
    in_main: bool = False


@player_page
def decks(request: HttpRequest, game: Game, wallet: Wallet) -> HttpResponse:
    faces = duel_faces(game)

    def boxed(verdict: Verdict) -> tuple[Verdict, list[CardFace]]:
        listed = (faces[code] for code in sorted(verdict.deck.cards))
        return verdict, sorted(listed, key=lambda face: (-face.rarity.rank, -(face.cost or 0)))[:3]

    context = {"game": game, "wallet": wallet, "longest_text": limits.MAX_TEXT, "sizes": size_range(game)}
    shelf = paged(request, judge_all(wallet), boxed, DECKS_PAGE_SIZE)
    return render(request, "collecting/deckbuilding/decks.html", context | shelf)


@player_page
def builder(request: HttpRequest, game: Game, wallet: Wallet, pk: int) -> HttpResponse:
    deck, binder = find_deck(wallet, pk), Binder(wallet, pool_index(game))
    filters, verdict = read_filters(request.GET, show="owned", sort="cost"), judge(wallet, deck)
    faults = {fault.card: fault for fault in verdict.faults}
    curve = cost_curve(game, deck.cards)
    sideboard, listed = sideboard_of(game, deck), copies_listed(game, deck)
    by_base = copies_by_base(game, listed)

    def choice(face: CardFace) -> Choice:
        owned = game.deck_max_copies if binder.owns_everything else binder.copies.get(face.id, 0)
        used, allowed = listed[face.code], allowed_copies(game, face, owned)
        spent = used >= allowed or by_base[face.base_code] >= game.deck_max_copies
        return Choice(face, used, allowed, spent, face.code in deck.cards)

    def rows(cards: dict[str, int]) -> list[tuple[CardFace, int, int, Fault | None]]:
        ordered = in_cost_order(game, cards)
        return [(face, copies, listed[face.code], faults.get(face.code)) for face, copies in ordered]

    context: dict[str, Any] = {
        "game": game,
        "wallet": wallet,
        "binder": binder,
        "deck": deck,
        "verdict": verdict,
        "rows": rows(deck.cards),
        "sideboard_rows": rows(sideboard),
        "sideboard_size": sum(sideboard.values()),
        "sizes": size_range(game),
        "curve": curve,
        "tallest": max(*curve, 4),
        "decklist": write_decklist(game, deck),
        "longest_name": limits.MAX_NAME,
        "filters": filters,
        "shows": {show: SHOWS[show] for show in ("owned", "all")},
        "costs": range(TOP_COST + 1),
        "rarities": game_cards(game).rarities,
        "set_names": binder.index.set_choices,
    }
    pool = paged(request, binder.browse(filters), choice, POOL_PAGE_SIZE)
    return render(request, "collecting/deckbuilding/builder.html", context | pool)
