"""Finds money loops that run through several currencies.

Packs, boxes, offers and quests are known. A feature that also gives currency, for a price or for nothing, has
a module named `exchanges.py` with a function `exchanges_in(game)` that yields an `Exchange` for each way.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import log
from typing import NamedTuple

import numpy as np

MOST_CYCLES = 10
ROUNDING = 1e-9
NOTHING = 1e-13  # a value below this is noise of the arithmetic


class Exchange(NamedTuple):
    """A way in which a player turns an amount of one currency into currency, on average."""

    name: str
    currency: str
    cost: int
    gives: Mapping[str, float]  # by currency code, counting what its cards refund
    limited: bool = False  # it cannot be repeated at will, and so is part of no endless loop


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
            if (through := gain[step.exchange.currency] + log(step.rate)) > gain[step.to] + ROUNDING:
                gain[step.to], reached_by[step.to], growing = through, step, step.to
    if growing is None:
        return []
    for _ in gain:  # back from there, into the cycle itself
        growing = reached_by[growing].exchange.currency
    cycle = [reached_by[growing]]
    while cycle[0].exchange.currency != growing:
        cycle.insert(0, reached_by[cycle[0].exchange.currency])
    return cycle


def profitable_mix(exchanges: Sequence[Exchange]) -> list[Exchange]:
    """Find exchanges that gain only when all that they give is counted, which no single cycle shows.

    Ten gold for six gold and ten dust, with ten dust for five gold, is such a pair.
    """
    priced = [each for each in exchanges if each.cost and not each.limited]
    codes = sorted({code for each in priced for code in (each.currency, *each.gives)})
    return next(filter(None, (_mix_that_gains(wanted, codes, priced) for wanted in codes)), [])


def _mix_that_gains(wanted: str, codes: list[str], exchanges: list[Exchange]) -> list[Exchange]:
    """Value every currency in the wanted one by policy iteration, until an exchange outgrows any value."""
    rates = np.array([[each.gives.get(code, 0) / each.cost for code in codes] for each in exchanges])
    paid = [codes.index(each.currency) for each in exchanges]
    values = unit = np.array([float(code == wanted) for code in codes])
    chosen: dict[str, Exchange] = {}
    flows = np.zeros((len(codes), len(codes)))
    for _ in range(2 * len(exchanges) * len(codes)):
        gains = rates @ values - values[paid] * (1 + ROUNDING)
        if gains[best := int(gains.argmax())] <= NOTHING:
            break
        exchange = chosen[exchanges[best].currency] = exchanges[best]
        flows[paid[best]] = rates[best]
        if exchange.currency == wanted or np.abs(np.linalg.eigvals(flows)).max() > 1 - ROUNDING:
            mix = [exchange]
            for each in mix:  # which grows, to all that its gains are spent on
                mix += [chosen[code] for code in each.gives if code in chosen and chosen[code] not in mix]
            return mix
        values = np.linalg.solve(np.eye(len(codes)) - flows, unit)
    return []
