"""The pick clock. Each seat's starts when a pack comes into its hand, and counts only the site's uptime."""

from collections.abc import Callable
from dataclasses import dataclass

from matches.tournaments.engine.draft import Draft, Seat, bots_choice, carry_on, take

MISSES_TO_BE_AWAY = 2
AWAY_SECONDS = 5


@dataclass(frozen=True)
class Clock:
    seconds: int | None  # for each pick. None: as long as the player likes
    now: float
    uptime_since: Callable[[float], float]

    def seconds_left(self, draft: Draft, seat: Seat) -> float | None:
        """Return the time left for the pack in hand, or None if no clock runs."""
        if self.seconds is None or not seat.queue:
            return None
        allowed = min(self.seconds, AWAY_SECONDS) if _holds_others_up(draft, seat) else self.seconds
        return max(allowed - seat.used - (0 if draft.paused else self.uptime_since(seat.since)), 0)

    def pick_for_the_late(self, draft: Draft) -> None:
        """Take one card for each seat whose time is up: its marked card, or else a bot's choice."""
        late = [place for place, seat in enumerate(draft.seats) if self.seconds_left(draft, seat) == 0]
        for place in [] if draft.paused else late:
            seat = draft.seats[place]
            if seat.marked is None:
                seat.missed += 1
                take(draft, place, bots_choice(draft, place), "clock", self.now)
            else:
                take(draft, place, seat.marked, "mark", self.now)
        carry_on(draft, self.now)

    def set_paused(self, draft: Draft, paused: bool) -> None:
        """Stop every clock, or start each again with the time that it had left."""
        for seat in draft.seats:
            seat.used += 0 if draft.paused else self.uptime_since(seat.since)
            seat.since = self.now
        draft.paused = paused
        carry_on(draft, self.now)


def is_away(seat: Seat) -> bool:
    return seat.missed >= MISSES_TO_BE_AWAY


def _holds_others_up(draft: Draft, seat: Seat) -> bool:
    return is_away(seat) and any(not (other.bot or is_away(other)) for other in draft.seats)
