"""What the passing of time does to a duel. A player is present for as long as their client keeps asking."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from duel.rules import Commit, Leave, Move, State, waiting_for
from matches.models import Duel, Seat
from matches.outages import NO_OUTAGES, Outages

TURN = timedelta(seconds=45)
GRACE = timedelta(seconds=60)
# The AI does not mind waiting, so its duels have no turn clock and a long grace.
AI_GRACE = timedelta(minutes=30)
CHALLENGE_LASTS = timedelta(minutes=30)
# How long a rival from the queue is kept waiting for a player who has not seen the board.
QUEUE_HOLD = timedelta(seconds=30)
# How long a wait in the queue outlives its page, so that a reload keeps it.
RELOAD = timedelta(seconds=10)
# A duel that outages have kept undecided for this long is called off.
ABANDONED = timedelta(hours=1)
# The page asks every five seconds.
CONNECTED = timedelta(seconds=15)
MISSES_TO_LEAVE = 2


def deadline(duel: Duel, outages: Outages = NO_OUTAGES) -> datetime | None:
    """Return when this turn ends, or None if no clock is running."""
    timed = duel.status == Duel.Status.PLAYING and duel.mode != Duel.Mode.AI and not duel.held
    return duel.turn_started_at + TURN + outages.lost_since(duel.turn_started_at) if timed else None


def is_connected(seat: Seat, now: datetime) -> bool:
    return now - seat.seen_at <= CONNECTED


def is_at_the_board(duel: Duel, seat: Seat, now: datetime) -> bool:
    """Tell whether the player has seen this turn's board, and is still there."""
    return seat.seen_at >= duel.turn_started_at and is_connected(seat, now)


def is_gone(duel: Duel, seat: Seat, now: datetime, outages: Outages = NO_OUTAGES) -> bool:
    """Tell whether the player has been away for too long."""
    if duel.status == Duel.Status.WAITING:  # which costs nothing to end, so outages do not prolong it
        return now - seat.seen_at > (CHALLENGE_LASTS if duel.mode == Duel.Mode.CHALLENGE else GRACE)
    # Each turn starts the grace afresh, since nobody had to be there while the rival was thinking.
    away = outages.time_since(max(seat.seen_at, duel.turn_started_at), now)
    return away > (AI_GRACE if duel.mode == Duel.Mode.AI else GRACE)


def is_called_off(duel: Duel, seats: Sequence[Seat], now: datetime, outages: Outages) -> bool:
    """Tell whether the duel should end with no result, which counts against nobody."""
    if duel.status == Duel.Status.WAITING:
        return is_gone(duel, seats[0], now)
    if duel.held:
        patience = CHALLENGE_LASTS if duel.mode == Duel.Mode.CHALLENGE else QUEUE_HOLD
        if outages.time_since(duel.turn_started_at, now) > patience:
            return True
    elif all(is_gone(duel, seat, now, outages) for seat in seats):
        return False  # they left
    return now - max(seat.seen_at for seat in seats) > ABANDONED


def forced_moves(
    duel: Duel, seats: Sequence[Seat], state: State, now: datetime, outages: Outages = NO_OUTAGES
) -> list[Move]:
    """Return the moves that the clock makes for players who did not."""
    if duel.held:
        return []
    awaited = [seat for seat in seats if seat.number in waiting_for(state)]
    ends = deadline(duel, outages)
    # The clock never passes for a player who has dropped: that could finish the match, and pay them.
    late = [seat for seat in awaited if ends and now >= ends and is_connected(seat, now)]
    idle = [seat for seat in late if seat.missed_turns + 1 >= MISSES_TO_LEAVE]
    left = [seat for seat in seats if seat in idle or is_gone(duel, seat, now, outages)]
    if not any(seat in left for seat in awaited):
        return [Commit(seat.number, state.turn) for seat in late]
    # Only a player who is here has stayed. One who has dropped too may yet come back.
    decided = all(seat in left or is_connected(seat, now) for seat in seats)
    return [Leave(tuple(seat.number for seat in left))] if decided else []
