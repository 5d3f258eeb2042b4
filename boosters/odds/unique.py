"""The chance that a card is among n drawn by weight without replacement.

Drawing so is the same as giving each card a clock that rings at a random time, at a rate equal to its weight,
and taking the first n to ring. A card of weight w is therefore drawn with chance

    integral over t of  w exp(-w t) P(fewer than n other clocks have rung by t).

Over log t the integrand is smooth and dies away at both ends, so evenly spaced points give it to the last
few digits of a float, however many different weights there are.
"""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from math import comb, expm1, log, sqrt

import numpy as np

from boosters.rule_chain import Floats

FLOATS_PER_STEP = 2_000
MOST_HELD = 4_000_000  # floats at a time


def inclusion(weights: Sequence[int], draws: Collection[int], spend: Callable[[int], object]) -> Floats:
    """Return each card's chance of being drawn, by [number drawn, card].

    Only the rows in `draws` are sure to be filled.

    `spend` is told beforehand how much work this takes, and may refuse by raising.
    """
    most, total = max(draws), sum(weights)
    classes = Counter(weights)
    if len(classes) == 1:
        even = np.minimum(np.arange(most + 1.0) / len(weights), 1)
        return np.broadcast_to(even[:, None], (most + 1, len(weights)))
    rates = np.array([weight / total for weight in classes])
    table = np.zeros((most + 1, len(classes)))
    if most <= 1:
        table[1:] = rates
    else:
        step = min(0.2, 0.5 / sqrt(most), 1 / log(len(weights)))
        sizes = list(classes.values())
        times = np.exp(np.arange(-18, log(_all_settled(rates, sizes, most)), step))
        chunks = 1 + len(sizes) * most * len(times) // MOST_HELD
        passes = sum(min(size, most) + len(draws) + 1 for size in sizes)
        spend(passes * (chunks + most * len(times) // FLOATS_PER_STEP))
        # Before the first point no clock has rung to speak of, so those points are a geometric series.
        table[1:] = rates * times[0] * step / expm1(step)
        for chunk in np.array_split(times, chunks):
            table += step * _integrand(rates, sizes, chunk, draws)
    column = {weight: index for index, weight in enumerate(classes)}
    by_card: Floats = table.clip(max=1)[:, [column[weight] for weight in weights]]
    return by_card


def _all_settled(rates: Floats, sizes: list[int], draws: int) -> float:
    """Return a time by which every clock has rung, or far more than `draws` of them have."""
    time = float(draws)
    while time * rates.min() < 40 and -np.expm1(-rates * time) @ sizes < 2 * draws + 80:
        time *= 2
    return time


def _integrand(rates: Floats, sizes: list[int], times: Floats, draws: Collection[int]) -> Floats:
    """Summed over `times`. Arrays inside are by [clocks rung, time]."""
    most = max(draws)
    exposure = np.minimum(np.outer(rates, times), 1_000)
    silent, log_rung = np.exp(-exposure), np.log(-np.expm1(-exposure))

    def with_clocks(counts: Floats, kind: int, clocks: int) -> Floats:
        result: Floats = counts * silent[kind] ** clocks
        for n in range(1, min(clocks + 1, most)):
            # In logarithms, because the number of ways can be too large for a float.
            ways = log(comb(clocks, n)) + n * log_rung[kind] - (clocks - n) * exposure[kind]
            result[n:] += counts[:-n] * np.exp(ways)
        return result

    # at_most[kind][n]: no more than n clocks of the later kinds have rung.
    at_most = [np.ones((most, len(times)))]
    for kind in range(len(sizes) - 1, 0, -1):
        at_most.append(with_clocks(at_most[-1], kind, sizes[kind]))
    exactly = np.zeros((most, len(times)))
    exactly[0] = 1
    table = np.zeros((most + 1, len(sizes)))
    for kind, size in enumerate(sizes):
        others, later = with_clocks(exactly, kind, size - 1), at_most.pop()
        for n in filter(None, draws):
            table[n, kind] = np.einsum("ct,ct->t", others[:n], later[n - 1 :: -1]) @ (
                exposure[kind] * silent[kind]
            )
        exactly = with_clocks(others, kind, 1)
    return table
