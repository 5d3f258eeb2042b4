"""The Play page, the duel's own page and the match history."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.players import shown_name
from collecting.access import player_page
from collecting.deckbuilding.validation import judge_all
from collecting.models import Game, Wallet
from duel.abilities import ABILITIES
from duel.rules import TURNS
from duel.terrains import TERRAINS
from guards.refusals import Invalid, NotFound, Refusal
from live.streams import open_stream
from matches import history
from matches.api.duel_serializers import DeckChoiceSerializer, NewDuelSerializer, Shape
from matches.duels import clock, playing, starting
from matches.duels.decks import playable_faces
from matches.duels.showing import show
from matches.ending import reward_for
from matches.models import Against, Duel, Outcome

RECENT_MATCHES = 5
MATCHES_A_PAGE = 50

RULES = {
    "abilities": list(ABILITIES.values()),
    "terrains": list(TERRAINS.values()),
    "turn_seconds": clock.TURN.seconds,
    "grace_seconds": clock.GRACE.seconds,
}
MODES: list[dict[str, Any]] = [
    {
        "name": Duel.Mode.AI,
        "against": Against.AI,
        "terrain": "peak",
        "title": _("Against the AI"),
        "text": _("Starts at once, and has no clock."),
        "button": _("Play the AI"),
    },
    {
        "name": Duel.Mode.QUEUE,
        "against": Against.PLAYERS,
        "terrain": "bridge",
        "title": _("Against anyone"),
        "text": _("Meet the next player who is looking for a match."),
        "button": _("Find a rival"),
    },
    {
        "name": Duel.Mode.CHALLENGE,
        "against": Against.PLAYERS,
        "terrain": "camp",
        "title": _("Against a friend"),
        "text": _("Get a link to send. Whoever accepts it plays you."),
        "button": _("Challenge a friend"),
    },
]


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@player_page
def play(request: HttpRequest, game: Game, wallet: Wallet) -> HttpResponse:
    if not game.duel:
        raise NotFound(_("This game does not offer the duel."))
    if request.method == "POST":
        try:
            return redirect(starting.start_duel(wallet, **_posted(request, NewDuelSerializer)))
        except starting.AlreadyPlaying:
            return redirect(playing.current_duel(wallet) or request.path)
        except Refusal as refusal:
            messages.error(request, refusal.detail)
            return redirect(request.path)
    modes = [
        {**mode, **{outcome: reward_for(game, mode["against"], outcome) for outcome in Outcome.values}}
        for mode in MODES
    ]
    context = {
        "modes": modes,
        "has_cards": bool(playable_faces(game)),
        "decks": judge_all(wallet),
        "current": playing.current_duel(wallet),
        "rematches": starting.rematch_offers(wallet).values_list("pk", shown_name("seats__wallet__user")),
        "entries": history.with_others(history.rewards_of(wallet)[:RECENT_MATCHES]),
    }
    return _render(request, "play", wallet, context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@player_page
def duel_page(request: HttpRequest, game: Game, wallet: Wallet, duel: UUID) -> HttpResponse:
    if playing.duels_of(wallet).filter(pk=duel).exists():
        # The page's script says whether anybody is looking.
        found = playing.attend(wallet, duel, watching=False)
        return _render(request, "duel", wallet, _stage(request, found, wallet))
    if not Duel.objects.filter(game=game, pk=duel, mode=Duel.Mode.CHALLENGE).exists():
        raise Http404
    if request.method == "POST":
        try:
            starting.accept_challenge(wallet, duel, **_posted(request, DeckChoiceSerializer))
        except starting.AlreadyPlaying:
            pass  # the invitation says so, with a link
        except Refusal as refusal:
            messages.error(request, refusal.detail)
        return redirect(request.path)
    challenge = starting.open_challenge(game, duel)
    host = None
    if challenge and starting.is_open_to(challenge, wallet):
        host = challenge.seats.values_list(shown_name("wallet__user"), flat=True).first()
    context = {"host": host, "decks": judge_all(wallet), "current": playing.current_duel(wallet)}
    return _render(request, "invitation", wallet, context)


@require_POST
@player_page
def rematch(request: HttpRequest, game: Game, wallet: Wallet, duel: UUID) -> HttpResponse:
    get_object_or_404(playing.duels_of(wallet), pk=duel)
    try:
        return redirect(starting.rematch(wallet, duel, **_posted(request, DeckChoiceSerializer)))
    except starting.AlreadyPlaying:
        pass
    except Refusal as refusal:
        messages.error(request, refusal.detail)
        return redirect("play", game.slug)
    return redirect(playing.current_duel(wallet) or reverse("play", args=[game.slug]))


@require_safe
@never_cache
@player_page
def announcement(request: HttpRequest, game: Game, wallet: Wallet) -> HttpResponse:
    announced = playing.duel_to_announce(game, wallet.user)
    return _render(request, "parts/announced", wallet, {"announced": announced})


@require_safe
@never_cache
@player_page
def stage(request: HttpRequest, game: Game, wallet: Wallet, duel: UUID) -> HttpResponse:
    found = get_object_or_404(playing.duels_of(wallet), pk=duel)
    return _render(request, "parts/stage", wallet, _stage(request, found, wallet))


@player_page
def events(request: HttpRequest, game: Game, wallet: Wallet, duel: UUID) -> HttpResponse:
    found = get_object_or_404(playing.duels_of(wallet), pk=duel)
    return open_stream(request, found.channel, lambda: "player", lambda viewer: {})


@require_safe
@player_page
def match_history(request: HttpRequest, game: Game, wallet: Wallet) -> HttpResponse:
    page = Paginator(history.rewards_of(wallet), MATCHES_A_PAGE).get_page(request.GET.get("page"))
    context = {"page": page, "entries": history.with_others(page), "record": history.record_of(wallet)}
    return _render(request, "history", wallet, context)


def _render(request: HttpRequest, name: str, wallet: Wallet, context: dict[str, Any]) -> HttpResponse:
    return render(
        request, f"matches/{name}.html", {"game": wallet.game, "wallet": wallet, "rules": RULES, **context}
    )


def _posted(request: HttpRequest, shape: type[Shape]) -> dict[str, Any]:
    form = shape(data=request.POST)
    if not form.is_valid():
        raise Invalid(_("Choose one of your decks, and how to play."))
    return dict(form.validated_data)


def _stage(request: HttpRequest, duel: Duel, wallet: Wallet) -> dict[str, Any]:
    shown = show(duel, wallet)
    shown["url"] = request.build_absolute_uri(shown["url"])
    if shown["reward"]:
        wallet.refresh_from_db(fields=["balance"])  # the worker may have paid since the wallet was read
    played = [piece["face"] for lane in shown["lanes"] for piece in lane["you"]["cards"]]
    replay: dict[str, Any] = next(
        (turn for turn in shown["replay"] if str(turn["turn"]) == request.GET.get("turn")), {}
    )
    return {
        "duel": {**shown, **replay},
        "replay": bool(replay),
        "final_lanes": shown["lanes"],
        "best_card": max(played, key=lambda face: face.power or 0, default=None),
        "all_turns": range(1, TURNS + 1),
        "revealed_turns": [turn["turn"] for turn in shown["replay"]],
        "rival_hand": range(shown["rival"]["hand_size"] if shown["rival"] else 0),
    }
