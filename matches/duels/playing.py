"""A duel in progress: moves, presence, the clock, and the end. Everything here holds the duel's lock."""

from collections.abc import Sequence
from random import Random
from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from collecting.models import Wallet
from duel import ai
from duel.log import replay, with_move
from duel.player_view import player_view
from duel.rules import Commit, IllegalMove, Leave, Move, Play, Result, apply
from guards.refusals import NotFound, Refusal
from guards.transactions import action
from live.publishing import publish
from matches.duels import clock
from matches.ending import Finish, end_match
from matches.models import Against, Duel, Seat

AI_SEAT = 1
OPEN = (Duel.Status.WAITING, Duel.Status.PLAYING)


class MoveRefused(Refusal):
    code = "illegal_move"


def duels_of(wallet: Wallet) -> QuerySet[Duel]:
    return Duel.objects.filter(seats__wallet=wallet).select_related("game")


def current_duel(wallet: Wallet) -> Duel | None:
    return Duel.objects.filter(seats__wallet=wallet, seats__taken=True).select_related("game").first()


def locked(duels: QuerySet[Duel]) -> Duel | None:
    return duels.select_for_update(of=["self"]).select_related("game").first()


@action()
def attend(wallet: Wallet, duel_id: UUID) -> Duel:
    """The player's duel, brought up to date. Asking is what shows that they are still there."""
    duel, _seat = _arrive(wallet, duel_id)
    keep_time(duel)
    return duel


@action()
def commit_turn(wallet: Wallet, duel_id: UUID, turn: int, plays: Sequence[Play]) -> Duel:
    duel, seat = _arrive(wallet, duel_id)
    if duel.status != Duel.Status.PLAYING:
        raise MoveRefused(_("This match is not being played."))
    moves = [Commit(seat.number, turn, tuple(plays))]
    if duel.mode == Duel.Mode.AI:
        moves.append(ai.choose(player_view(replay(duel.log), AI_SEAT), Random(f"{duel.log['seed']}:{turn}")))
    seat.missed_turns = 0
    seat.save(update_fields=["missed_turns"])
    _make(duel, moves)
    return duel


@action()
def leave(wallet: Wallet, duel_id: UUID) -> Duel:
    """Concedes, or stops waiting. Once the duel is over it does nothing."""
    duel, seat = _arrive(wallet, duel_id)
    if duel.status == Duel.Status.WAITING:
        cancel(duel)
    elif duel.status == Duel.Status.PLAYING:
        _make(duel, [Leave((seat.number,))])
    return duel


def cancel(duel: Duel) -> None:
    duel.status = Duel.Status.CANCELLED
    save(duel)


def save(duel: Duel) -> None:
    duel.save()
    if duel.status not in OPEN:
        duel.seats.update(taken=False)
    if duel.mode != Duel.Mode.AI:
        # The event holds no cards: it only tells each page to ask for its own side.
        publish(duel.channel, "changed", {"status": duel.status})


def keep_time(duel: Duel) -> None:
    """Does to a locked duel whatever has fallen due."""
    if duel.status not in OPEN:
        return
    seats, now = list(duel.seats.all()), timezone.now()
    if duel.status == Duel.Status.WAITING:
        if clock.is_gone(duel, seats[0], now):
            cancel(duel)
    elif moves := clock.forced_moves(duel, seats, replay(duel.log), now):
        for seat in (seats[move.seat] for move in moves if isinstance(move, Commit)):
            seat.missed_turns += 1
            seat.save(update_fields=["missed_turns"])
        _make(duel, moves)


def keep_all_clocks() -> None:
    now = timezone.now()
    quiet = (
        Seat.objects.filter(taken=True, seen_at__lt=now - clock.GRACE).select_related("duel").defer("cards")
    )
    for duel_id in {seat.duel_id for seat in quiet if clock.is_gone(seat.duel, seat, now)}:
        with action():
            if duel := locked(Duel.objects.filter(pk=duel_id)):
                keep_time(duel)


def _arrive(wallet: Wallet, duel_id: UUID) -> tuple[Duel, Seat]:
    duel = locked(duels_of(wallet).filter(pk=duel_id))
    if duel is None:
        raise NotFound
    keep_time(duel)  # first, so that coming back too late does not undo having left
    if duel.status in OPEN:
        duel.seats.filter(wallet=wallet).update(seen_at=timezone.now())
    return duel, duel.seats.get(wallet=wallet)


def _make(duel: Duel, moves: Sequence[Move]) -> None:
    state = before = replay(duel.log)
    for move in moves:
        try:
            state = apply(state, move)
        except IllegalMove as error:
            raise MoveRefused(error) from error
        duel.log = with_move(duel.log, move)
    if state.turn != before.turn:
        duel.turn_started_at = timezone.now()
    if state.result:
        _finish(duel, state.result)
    save(duel)


def _finish(duel: Duel, result: Result) -> None:
    finishes = [
        Finish(seat.wallet.user, result.outcome(seat.number), completed=seat.number not in result.left)
        for seat in duel.seats.select_related("wallet__user")
    ]
    against = Against.AI if duel.mode == Duel.Mode.AI else Against.PLAYERS
    duel.match, _new = end_match(duel.game, str(duel.id), against, finishes, built_in=True)
    duel.status = Duel.Status.FINISHED
