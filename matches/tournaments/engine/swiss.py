"""Swiss pairings and standings. Players are numbers, and a lower one wins a tie that nothing else breaks."""

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cache
from random import Random
from typing import NamedTuple

WIN, DRAW = 3, 1
LEAST_WIN_RATE = Fraction(1, 3)
# Each cost is more than all of those below it could add up to.
SECOND_BYE, REMATCH, BYE_POINT = 10**15, 10**11, 10**6

Table = tuple[int, int | None]  # None: a bye


class Result(NamedTuple):
    first: int
    second: int | None
    winner: int | None  # None: a draw


class Standing(NamedTuple):
    player: int
    points: int
    wins: int
    losses: int
    draws: int
    opponents_win_rate: Fraction


def rounds_for(players: int) -> int:
    """Return how many rounds leave at most one player unbeaten."""
    return max(players - 1, 1).bit_length()


def standings(players: Iterable[int], results: Sequence[Result]) -> list[Standing]:
    """Rank by points, then by the opponents' match-win percentage, then by their opponents'."""
    winners: dict[int, list[int | None]] = {player: [] for player in players}
    opponents: dict[int, list[int]] = {player: [] for player in winners}
    for first, second, winner in results:
        winners[first].append(winner)
        if second is not None:
            winners[second].append(winner)
            opponents[first].append(second)
            opponents[second].append(first)
    points = {player: WIN * won.count(player) + DRAW * won.count(None) for player, won in winners.items()}

    def among_opponents(rates: dict[int, Fraction]) -> dict[int, Fraction]:
        return {
            player: Fraction(sum(rates[other] for other in met), len(met) or 1)
            for player, met in opponents.items()
        }

    own = {p: max(Fraction(points[p], WIN * len(won) or 1), LEAST_WIN_RATE) for p, won in winners.items()}
    first_tiebreak = among_opponents(own)
    second_tiebreak = among_opponents(first_tiebreak)
    ranked = []
    for player in sorted(winners, key=lambda p: (-points[p], -first_tiebreak[p], -second_tiebreak[p], p)):
        wins, draws = winners[player].count(player), winners[player].count(None)
        losses = len(winners[player]) - wins - draws
        ranked.append(Standing(player, points[player], wins, losses, draws, first_tiebreak[player]))
    return ranked


def pair(players: Sequence[int], results: Sequence[Result], seed: str) -> list[Table]:
    """Pair the players who are still in, top table first. It is empty if no fair round is left.

    Of all pairings with no second bye it finds the one with the fewest rematches, then the bye lowest in
    the standings, then the closest points.
    """
    everyone = {*players, *(each for result in results for each in result[:2] if each is not None)}
    points = {row.player: row.points for row in standings(everyone, results)}
    met = Counter(frozenset(result[:2]) for result in results)
    shuffled = Random(seed).sample(sorted(players), len(players))

    def cost(first: int, second: int | None) -> int:
        again = met[frozenset((first, second))]
        if second is None:
            return SECOND_BYE * again + BYE_POINT * points[first]
        return REMATCH * again + (points[first] - points[second]) ** 2

    @cache
    def cheapest(left: tuple[int, ...]) -> tuple[int, list[Table]]:
        if not left:
            return 0, []
        first, *others = left
        options = []
        for second in [*others, None] if len(left) % 2 else others:
            rest_cost, rest = cheapest(tuple(other for other in others if other != second))
            options.append((cost(first, second) + rest_cost, [(first, second), *rest]))
        return min(options, key=lambda option: option[0])

    total, tables = cheapest(tuple(sorted(shuffled, key=lambda player: -points[player])))
    if len(players) < 2 or total >= SECOND_BYE:
        return []
    return sorted(tables, key=lambda table: table[1] is None)
