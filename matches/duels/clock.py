"""What the passing of time does to a duel. A player is present for as long as their client keeps asking."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from duel.rules import Commit, Leave, Move, State, waiting_for
from matches.models import Duel, Seat

TURN = timedelta(seconds=45)
GRACE = timedelta(seconds=60)
# The AI does not mind waiting, so its duels have no turn clock and a long grace.
AI_GRACE = timedelta(minutes=30)
CHALLENGE_LASTS = timedelta(minutes=30)
# The page asks every five seconds.
CONNECTED = timedelta(seconds=15)
MISSES_TO_LEAVE = 2


def deadline(duel: Duel) -> datetime | None:
    timed = duel.status == Duel.Status.PLAYING and duel.mode != Duel.Mode.AI
    return duel.turn_started_at + TURN if timed else None


def is_connected(seat: Seat, now: datetime) -> bool:
    return now - seat.seen_at <= CONNECTED


def is_gone(duel: Duel, seat: Seat, now: datetime) -> bool:
    """Each turn starts the grace afresh, since nobody had to be there while the rival was thinking."""
    away = now - max(seat.seen_at, duel.turn_started_at)
    if duel.mode == Duel.Mode.CHALLENGE and duel.status == Duel.Status.WAITING:
        return away > CHALLENGE_LASTS
    return away > (AI_GRACE if duel.mode == Duel.Mode.AI else GRACE)


def forced_moves(duel: Duel, seats: Sequence[Seat], state: State, now: datetime) -> list[Move]:
    """The moves that the clock makes for players who did not."""
    awaited = [seat for seat in seats if seat.number in waiting_for(state)]
    ends = deadline(duel)
    # The clock never passes for a player who has dropped: that could finish the match, and pay them.
    late = [seat for seat in awaited if ends and now >= ends and is_connected(seat, now)]
    idle = [seat for seat in late if seat.missed_turns + 1 >= MISSES_TO_LEAVE]
    left = [seat for seat in seats if seat in idle or is_gone(duel, seat, now)]
    if not any(seat in left for seat in awaited):
        return [Commit(seat.number, state.turn) for seat in late]
    # Only a player who is here has stayed. One who has dropped too may yet come back.
    decided = all(seat in left or is_connected(seat, now) for seat in seats)
    return [Leave(tuple(seat.number for seat in left))] if decided else []
