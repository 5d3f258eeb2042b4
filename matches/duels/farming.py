"""What counts as a played duel. A game sets these rules so that nobody earns without playing."""

from collections.abc import Sequence
from datetime import datetime

from django.utils import timezone

from collecting.days import span
from duel.rules import State
from matches.models import Duel, Reward, Seat, Unplayed


def unplayed_reasons(duel: Duel, seats: Sequence[Seat], state: State) -> dict[int, str]:
    """Say why the finished duel pays a player nothing, by seat number. Those that it pays are left out."""
    game, limit = duel.game, duel.game.duel_daily_pair_limit
    if state.result and state.result.left and state.turn - 1 < game.duel_min_turns:
        return {seat.number: Unplayed.TOO_SHORT for seat in seats}
    if limit and len(seats) == 2 and _paid_duels(seats, span(game, "day", timezone.now())[0]) >= limit:
        return {seat.number: Unplayed.SAME_RIVAL for seat in seats}
    return {
        seat.number: Unplayed.TOO_FEW_CARDS
        for seat in seats
        if _cards_played(state, seat.number) < min(game.duel_min_cards, len(seat.cards))
    }


def _cards_played(state: State, seat: int) -> int:
    return sum(len(lane.sides[seat]) for lane in state.lanes)


def _paid_duels(pair: Sequence[Seat], since: datetime) -> int:
    """Count the duels between these two in which either earned something."""
    one, other = (
        Reward.objects.filter(wallet=seat.wallet_id, created_at__gte=since, match__built_in=True)
        for seat in pair
    )
    shared = one.filter(match__in=other.values("match")).values("match")
    return Reward.objects.filter(match__in=shared, amount__gt=0).values("match").distinct().count()
