"""Finds money loops that run through several currencies.

Packs and boxes are known. A feature that also gives currency, for a price or for nothing, has a module named
`exchanges.py` with a function `exchanges_in(game)` that yields an `Exchange` for each way.
"""

from collections.abc import Iterable, Iterator, Mapping
from math import log
from typing import NamedTuple

MOST_CYCLES = 10


class Exchange(NamedTuple):
    """A way in which a player turns an amount of one currency into currency, on average."""

    name: str
    currency: str
    cost: int
    gives: Mapping[str, float]  # by currency code, counting what its cards refund
    limited: bool = False  # it cannot be repeated at will, and so is part of no loop


class Step(NamedTuple):
    exchange: Exchange
    to: str

    @property
    def rate(self) -> float:
        return self.exchange.gives[self.to] / self.exchange.cost


def profitable_cycles(exchanges: Iterable[Exchange]) -> Iterator[list[Step]]:
    """Yield rounds of exchanges that end with more of the currency that they began with.

    Each step follows one of the currencies that its exchange gives, and takes the best rate between the two.
    """
    steps = [
        Step(exchange, code)
        for exchange in exchanges
        for code, amount in exchange.gives.items()
        if exchange.cost and amount > 0 and not exchange.limited
    ]
    best = {(step.exchange.currency, step.to): step for step in sorted(steps, key=lambda step: step.rate)}
    for _ in range(MOST_CYCLES):
        if not (cycle := _gaining_cycle(list(best.values()))):
            return
        yield cycle
        dearest = max(cycle, key=lambda step: step.rate)
        del best[dearest.exchange.currency, dearest.to]


def _gaining_cycle(steps: list[Step]) -> list[Step]:
    """Find one cycle by Bellman and Ford's method: a gain that still grows after every path was tried."""
    gain = {code: 0.0 for step in steps for code in (step.exchange.currency, step.to)}
    reached_by: dict[str, Step] = {}
    growing = None
    for _ in gain:
        growing = None
        for step in steps:
            if (through := gain[step.exchange.currency] + log(step.rate)) > gain[step.to] + 1e-9:
                gain[step.to], reached_by[step.to], growing = through, step, step.to
    if growing is None:
        return []
    for _ in gain:  # back from there, into the cycle itself
        growing = reached_by[growing].exchange.currency
    cycle = [reached_by[growing]]
    while cycle[0].exchange.currency != growing:
        cycle.insert(0, reached_by[cycle[0].exchange.currency])
    return cycle
