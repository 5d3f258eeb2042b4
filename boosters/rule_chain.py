"""Rarity rules as a chain of states, which follows the dealer slot by slot.

A state is how many cards each rule has dealt. Only rules whose cap can be reached are counted, because no
other count changes what comes next.
"""

from collections.abc import Mapping
from functools import lru_cache
from math import fsum, prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from boosters.errors import OutOfReach
from boosters.exact import HUNDRED_PERCENT
from boosters.plans import Capped, RulePlan

MOST_MOVES = 3_000_000
NEGLIGIBLE = 1e-24  # all the moves so dropped add up to less than a float's last digit

Floats = NDArray[np.float64]
Indexes = NDArray[np.int32]


class Step(NamedTuple):
    """Every way to deal one slot: from a state, with some chance, a tier comes up and leads to a state."""

    source: Indexes
    chance: Floats
    tier: NDArray[np.int16]
    target: Indexes


def rule_means(plan: RulePlan, tiers: int) -> list[float]:
    """Return each tier's mean number of cards in a pack."""
    means, reached = np.zeros(tiers), np.ones(1)
    for step in chain_of(plan):
        flow = reached[step.source] * step.chance
        means += np.bincount(step.tier, flow, tiers)
        reached = np.bincount(step.target, flow).astype(float)
    return [float(mean) for mean in means]


def rule_hit(plan: RulePlan, shares: Mapping[int, float]) -> float:
    """Return the chance of at least one hit in a pack, if a card of each tier is a hit with the given
    chance.
    """
    share = np.zeros(max([plan.auto or 0, *shares, *(rule.tier for rule in plan.gates + plan.ungated)]) + 1)
    share[list(shares)] = list(shares.values())
    hits: list[float] = []
    dry = np.ones(1)
    for step in chain_of(plan):
        flow = dry[step.source] * step.chance
        hits += (np.bincount(step.tier, flow, len(share)) * share).tolist()
        dry = np.bincount(step.target, flow * (1 - share)[step.tier]).astype(float)
    return min(1.0, fsum(hits))


@lru_cache(maxsize=2)
def chain_of(plan: RulePlan) -> list[Step]:
    # A state is one number, with a digit for each counted rule.
    bases = {rule.tier: rule.most + 1 for rule in plan.gates + plan.ungated if rule.most < plan.size}
    if prod(bases.values()) >= 2**63:
        raise OutOfReach
    places = {tier: prod(list(bases.values())[:n]) for n, tier in enumerate(bases)}
    states, reached = np.zeros(1, np.int64), np.ones(1)
    steps, moves = [], 0
    for slot in range(plan.size):
        moves += len(states) * (len(plan.gates) + len(plan.ungated) + 1)
        if moves > MOST_MOVES:
            raise OutOfReach
        room = {
            tier: (states // places[tier] % base < base - 1).astype(np.float64)
            for tier, base in bases.items()
        }
        chances = _chances(plan, slot, room, len(states))
        tiers, table = np.array(list(chances), np.int16), np.array(list(chances.values()))
        row, source = np.nonzero(table * reached > NEGLIGIBLE)
        added = np.array([places.get(tier, 0) for tier in chances], np.int64)
        states, target = np.unique(states[source] + added[row], return_inverse=True)
        reached = np.bincount(target, reached[source] * table[row, source]).astype(float)
        steps.append(Step(source.astype(np.int32), table[row, source], tiers[row], target.astype(np.int32)))
    return steps


def _chances(plan: RulePlan, slot: int, room: Mapping[int, Floats], states: int) -> dict[int, Floats]:
    """Return each tier's chance of this slot in each state.

    `room` is 1 where a rule is under its cap, else 0.
    """
    left = np.ones(states)

    def by_weight(rules: tuple[Capped, ...]) -> dict[int, Floats]:
        weights = {rule.tier: float(rule.chance) * room.get(rule.tier, np.ones(states)) for rule in rules}
        total = sum(weights.values())
        return {tier: left * (weight / total) for tier, weight in weights.items()}

    if slot < plan.guaranteed:
        return by_weight(plan.guaranteed_from)
    chances = {}
    if plan.auto is not None:
        part, whole = plan.auto_chance
        chances[plan.auto], left = left * (part / whole), left * ((whole - part) / whole)
    for gate in plan.gates:
        opens = gate.chance * room.get(gate.tier, 1.0)
        chances[gate.tier], left = left * (opens / HUNDRED_PERCENT), left * (1 - opens / HUNDRED_PERCENT)
    return chances | by_weight(plan.ungated)
