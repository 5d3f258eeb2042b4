"""A duel in progress: moves, presence, the clock, and the end. Everything here holds the duel's lock."""

from collections.abc import Sequence
from random import Random
from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from collecting.models import Game, Wallet
from duel import ai
from duel.log import replay, with_move
from duel.player_view import player_view
from duel.rules import Commit, IllegalMove, Leave, Move, Play, Result, State, apply
from guards.refusals import NotFound, Refusal
from guards.transactions import action
from live.publishing import publish
from matches.duels import clock
from matches.duels.farming import unplayed_reasons
from matches.ending import Finish, end_match
from matches.models import Against, Duel, Seat
from matches.outages import note_uptime, recent_outages

AI_SEAT = 1
OPEN = (Duel.Status.WAITING, Duel.Status.PLAYING)


class MoveRefused(Refusal):
    code = "illegal_move"


def duels_of(wallet: Wallet) -> QuerySet[Duel]:
    return Duel.objects.filter(seats__wallet=wallet).select_related("game")


def current_duel(wallet: Wallet) -> Duel | None:
    return Duel.objects.filter(seats__wallet=wallet, seats__taken=True).select_related("game").first()


def duel_to_announce(game: Game, user: User) -> Duel | None:
    """Find the player's open duel against another player. Unlike `attend`, this is no sign of life."""
    wallet = game.readers_wallet if game.fetched_for == user.pk else None
    if wallet and not Seat.objects.filter(wallet_id=wallet.pk, taken=True).exists():
        return None  # as on nearly every page, and much quicker to ask
    theirs = Duel.objects.filter(seats__wallet__game=game, seats__wallet__user=user, seats__taken=True)
    return theirs.exclude(mode=Duel.Mode.AI).select_related("game").defer("log").first()


def locked(duels: QuerySet[Duel]) -> Duel | None:
    return duels.select_for_update(of=["self"]).select_related("game").first()


@action()
def attend(wallet: Wallet, duel_id: UUID, watching: bool = True) -> Duel:
    """Bring the player's duel up to date, and note that they are still there.

    A client that is not `watching`, such as a hidden tab, keeps a wait alive but starts no clock.
    """
    duel, _seat = _arrive(wallet, duel_id, watching)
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
    """Concede, or stop waiting for a rival to come. Once the duel is over it does nothing."""
    duel, seat = _arrive(wallet, duel_id)
    if duel.status == Duel.Status.WAITING or duel.held:
        cancel(duel)
    elif duel.status == Duel.Status.PLAYING:
        _make(duel, [Leave((seat.number,))])
    return duel


@action()
def step_away(wallet: Wallet, duel_id: UUID) -> Duel:
    """Take a player whose page has closed out of the queue, unless they are back within a reload."""
    duel = _lock_own(wallet, duel_id)
    if (duel.mode, duel.status) == (Duel.Mode.QUEUE, Duel.Status.WAITING):
        nearly_gone = timezone.now() - clock.GRACE + clock.RELOAD
        duel.seats.filter(seen_at__gt=nearly_gone).update(seen_at=nearly_gone)
    return duel


def cancel(duel: Duel) -> None:
    duel.status, duel.held = Duel.Status.CANCELLED, False
    save(duel)


def save(duel: Duel) -> None:
    duel.save()
    if duel.status not in OPEN:
        duel.seats.update(taken=False)
    if duel.mode != Duel.Mode.AI:
        # The event holds no cards: it only tells each page to ask for its own side.
        publish(duel.channel, "changed", {"status": duel.status})


def keep_time(duel: Duel) -> None:
    """Do to a locked duel whatever has fallen due."""
    if duel.status not in OPEN:
        return
    seats, now, outages = list(duel.seats.all()), timezone.now(), recent_outages()
    if clock.is_called_off(duel, seats, now, outages):
        cancel(duel)
    elif duel.log and (moves := clock.forced_moves(duel, seats, replay(duel.log), now, outages)):
        for seat in (seats[move.seat] for move in moves if isinstance(move, Commit)):
            seat.missed_turns += 1
            seat.save(update_fields=["missed_turns"])
        _make(duel, moves)


def keep_all_clocks() -> None:
    """Keep time in every duel that has a player who has stopped asking."""
    now = timezone.now()
    quiet = (
        Seat.objects.filter(taken=True, seen_at__lt=now - clock.GRACE).select_related("duel").defer("cards")
    )
    for duel_id in {seat.duel_id for seat in quiet if clock.is_gone(seat.duel, seat, now)}:
        with action():
            if duel := locked(Duel.objects.filter(pk=duel_id)):
                keep_time(duel)


def _lock_own(wallet: Wallet, duel_id: UUID) -> Duel:
    duel = locked(duels_of(wallet).filter(pk=duel_id))
    if duel is None:
        raise NotFound
    return duel


def _arrive(wallet: Wallet, duel_id: UUID, watching: bool = True) -> tuple[Duel, Seat]:
    duel = _lock_own(wallet, duel_id)
    note_uptime()
    keep_time(duel)  # first, so that coming back too late does not undo having left
    if duel.status in OPEN and (watching or not duel.held):
        now = timezone.now()
        duel.seats.filter(wallet=wallet).update(seen_at=now)
        if duel.held and all(clock.is_at_the_board(duel, seat, now) for seat in duel.seats.all()):
            duel.held, duel.turn_started_at = False, now
            save(duel)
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
        duel.held, duel.turn_started_at = False, timezone.now()
    if state.result:
        _finish(duel, state, state.result)
    save(duel)


def _finish(duel: Duel, state: State, result: Result) -> None:
    seats = list(duel.seats.select_related("wallet__user"))
    unplayed = unplayed_reasons(duel, seats, state)
    finishes = [
        Finish(
            seat.wallet.user,
            result.outcome(seat.number),
            completed=seat.number not in result.left,
            unplayed=unplayed.get(seat.number, ""),
        )
        for seat in seats
    ]
    against = Against.AI if duel.mode == Duel.Mode.AI else Against.PLAYERS
    duel.match, _new = end_match(duel.game, str(duel.id), against, finishes, built_in=True)
    duel.status = Duel.Status.FINISHED
