"""The players' pages of events: hosting, the draft and the rounds, the deck, the packs and the pick log."""

from collections import Counter
from itertools import groupby
from typing import Any, NamedTuple
from uuid import UUID

from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from collecting.access import player_page
from collecting.binder.index import SORTS, Index, as_typed
from collecting.deckbuilding.decklists import write_decklist
from collecting.deckbuilding.figures import cost_curve, duel_faces, in_cost_order
from collecting.display import CardFace, game_cards
from collecting.models import Game, PlayerDeck, Wallet
from guards.refusals import Refusal
from live.streams import open_stream
from matches.models import Duel, Seat
from matches.tournaments import access, dealing, decks, hosting, showing, upkeep
from matches.tournaments.forms import HostForm
from matches.tournaments.models import Entrant, Status, Tournament

EVENTS_A_PAGE = 30
POOL_ORDERS = {"cost": _("Cost"), "rarity": _("Rarity"), "name": _("Name"), "number": _("Number")}
REVEAL_ORDER = ("normal", "special", "epic")


class Dealt(NamedTuple):
    """A card of an event's pack, as the reveal shows it."""

    face: CardFace


@require_http_methods(["GET", "HEAD", "POST"])
@player_page
def tournaments(request: HttpRequest, game: Game, wallet: Wallet) -> HttpResponse:
    form = HostForm(game, request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            return redirect(hosting.host(wallet, **form.terms()))
        except Refusal as refusal:
            form.add_error(None, refusal.detail)
    page = Paginator(access.visible_to(game, wallet.user), EVENTS_A_PAGE).get_page(request.GET.get("page"))
    context = {"form": form, "page": page, "is_staff": access.is_staff(game, wallet.user)}
    return _render(request, "events", wallet, context)


@require_safe
@never_cache
@player_page
def tournament_page(request: HttpRequest, game: Game, wallet: Wallet, tournament: UUID) -> HttpResponse:
    found = upkeep.attend(game, tournament, wallet)
    shown, faces = showing.show(found, wallet), _faces(game)
    offered = shown["pick"]["cards"] if shown["pick"] else []
    offered = sorted(offered, key=lambda card: -faces[card["code"]].rarity.rank)
    packs = dealing.pack_types(game, found.packs)
    rounds = [(number, list(rows)) for number, rows in groupby(shown["pairings"], lambda row: row["round"])]
    context = {
        "tournament": found,
        "event": shown,
        "link": request.build_absolute_uri(shown["url"]),
        "pack_counts": Counter(packs).items(),
        "weekly_packs": dealing.pack_types(game, found.weekly_packs),
        "wrapper": packs[(shown["pack_number"] or 1) - 1],
        "empty_seats": range(found.seats - len(shown["players"])),
        "offered": [(card["id"], faces[card["code"]]) for card in offered],
        "piles": _piles([faces[card["code"]] for card in shown["pool"]]),
        "rounds": rounds[::-1],
        "match": next(
            (row for row in shown["pairings"] if row["yours"] and row["round"] == found.round), None
        ),
        "round_is_over": all(row["decided"] for row in shown["pairings"]),
        "players_left": sum(not player["dropped"] for player in shown["players"]),
        "duel": _open_duel(found, wallet),
        "is_staff": access.is_staff(game, wallet.user),
    }
    return _render(request, "event", wallet, context)


@require_safe
@never_cache
@player_page
def deck(request: HttpRequest, game: Game, wallet: Wallet, tournament: UUID) -> HttpResponse:
    found, entrant = _with_pool(game, tournament, wallet)
    allowed, faces = decks.allowed_copies(found, entrant), _faces(game)
    sort = request.GET["sort"] if request.GET.get("sort") in POOL_ORDERS else "cost"
    index, words = Index(faces[code] for code in allowed), as_typed(request.GET.get("q", "")).split()
    rows = [
        (face, entrant.deck.get(face.code, 0), allowed[face.code])
        for face in index.ordered(sort)
        if all(word in index.words[face.id] for word in words)
    ]
    curve = cost_curve(game, entrant.deck)
    context = {
        "tournament": found,
        "deck": showing.deck_of(found, entrant),
        "pool": [row for row in rows if row[0].code not in found.basic_cards],
        "basics": [row for row in rows if row[0].code in found.basic_cards],
        "sort": sort,
        "sorts": POOL_ORDERS,
        "rows": in_cost_order(game, entrant.deck),
        "curve": curve,
        "tallest": max(*curve, 4),
        "decklist": write_decklist(game, PlayerDeck(name=str(found), cards=entrant.deck)),
    }
    return _render(request, "deck", wallet, context)


@require_safe
@player_page
def packs(request: HttpRequest, game: Game, wallet: Wallet, tournament: UUID) -> HttpResponse:
    found, faces = _with_pool(game, tournament, wallet)[0], _faces(game)

    def hand(codes: list[str]) -> list[Dealt]:
        in_order = sorted(codes, key=lambda code: REVEAL_ORDER.index(faces[code].rarity.reveal))
        return [Dealt(faces[code]) for code in in_order]

    opened = [(pack, hand(pack.codes)) for pack in dealing.packs_seen_by(found, wallet)]
    return _render(request, "packs", wallet, {"tournament": found, "opened": opened})


@require_safe
@player_page
def pick_log(request: HttpRequest, game: Game, wallet: Wallet, tournament: UUID) -> HttpResponse:
    found, faces = access.find(game, tournament), _faces(game)
    seats = showing.pick_log(found, wallet)
    own = next((seat for seat in seats if seat["player"] == wallet.user.username), seats[0])
    seat = next((seat for seat in seats if str(seat["seat"]) == request.GET.get("seat")), own)
    picks = [
        made | {"face": faces[made["code"]], "passed": [faces[code] for code in made["passed"]]}
        for made in seat["picks"]
    ]
    return _render(
        request, "log", wallet, {"tournament": found, "seats": seats, "seat": seat, "picks": picks}
    )


@player_page
def events(request: HttpRequest, game: Game, wallet: Wallet, tournament: UUID) -> HttpResponse:
    return open_stream(request, access.find(game, tournament).channel, lambda: "player", lambda viewer: {})


def _render(request: HttpRequest, name: str, wallet: Wallet, context: dict[str, Any]) -> HttpResponse:
    return render(request, f"tournaments/{name}.html", {"game": wallet.game, "wallet": wallet, **context})


def _faces(game: Game) -> dict[str, CardFace]:
    """Return the cards by code, with the figures that they have in a duel if the game has one."""
    return duel_faces(game) if game.duel else game_cards(game).by_code


def _with_pool(game: Game, pk: UUID, wallet: Wallet) -> tuple[Tournament, Entrant]:
    tournament = upkeep.attend(game, pk, wallet)
    entrant = access.require_entrant(tournament, wallet)
    if not entrant.pool:
        access.require_stage(tournament, Status.BUILDING, Status.PLAYING, Status.FINISHED)
    return tournament, entrant


def _piles(pool: list[CardFace]) -> list[list[CardFace]]:
    """Sort a pool into piles by cost, as players lay it out on a table."""
    return [list(pile) for _cost, pile in groupby(sorted(pool, key=SORTS["cost"]), lambda face: face.cost)]


def _open_duel(tournament: Tournament, wallet: Wallet) -> Duel | None:
    """Find the duel in which the player's undecided match waits or is being played."""
    duels = Duel.objects.filter(pairing__tournament=tournament, pairing__result="").defer("log")
    mine = duels.filter(pairing__first__wallet=wallet) | duels.filter(pairing__second__wallet=wallet)
    mine = mine.filter(status__in=(Duel.Status.WAITING, Duel.Status.PLAYING))
    seated = Exists(Seat.objects.filter(duel=OuterRef("pk"), wallet=wallet))
    return mine.annotate(seated=seated).first() if tournament.status == Status.PLAYING else None
