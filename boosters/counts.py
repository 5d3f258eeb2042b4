"""How many cards of each tier a plan deals: the odds of tiers, before any card is drawn.

Only +, -, * and / on floats, in a fixed order and without `sum` (whose rounding changed in Python 3.12):
pity writes these figures into the recipe, whose digest must not depend on the machine.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import lru_cache
from math import fsum

from boosters.errors import OutOfReach
from boosters.exact import HUNDRED_PERCENT
from boosters.plans import Capped, Layout, Plan, Roll, RulePlan

MOST_STEPS = 1_500_000
NEGLIGIBLE = 1e-22  # all the states so dropped add up to less than a float's last digit

Counts = tuple[int, ...]


def expected_counts(plan: Plan, tiers: int) -> list[float]:
    """Each tier's mean number of cards in a pack."""
    terms: list[list[float]] = [[] for _ in range(tiers)]
    if isinstance(plan, RulePlan):
        for counts, chance in rule_outcomes(plan).items():
            for tier, count in enumerate(counts):
                terms[tier].append(chance * count)
        return [fsum(each) for each in terms]
    for layout in plan.layouts:
        rolls = [(slots.roll, (slots.least + slots.most) / 2) for slots in layout.slots]
        if layout.rest:
            rolls.append((layout.rest, layout.size - fsum(mean for _, mean in rolls)))
        for roll, mean in rolls:
            for tier, chance in roll.chances.items():
                terms[tier].append(layout.weight / plan.totals[-1] * mean * chance)
    return [fsum(each) for each in terms]


def chance_of_any(plan: Plan, tiers: Collection[int]) -> float:
    """The chance that a pack holds a card of at least one of these tiers."""
    if isinstance(plan, RulePlan):
        hits = [
            chance
            for counts, chance in rule_outcomes(plan).items()
            if any(counts[tier] for tier in tiers if tier < len(counts))
        ]
    else:
        hits = [layout.weight / plan.totals[-1] * _any_in(layout, tiers) for layout in plan.layouts]
    return min(1.0, fsum(hits))


def _any_in(layout: Layout, tiers: Collection[int]) -> float:
    """Hits are added up, not taken from 1, so that a chance of one in a trillion keeps its digits."""

    def hit_within(roll: Roll, most: int) -> list[float]:
        each = roll.weight_of(tiers) / roll.totals[-1]
        chances = [0.0]
        for _ in range(most):
            chances.append(chances[-1] + (1 - chances[-1]) * each)
        return chances

    hits: list[float] = []
    dry = {0: 1.0}  # slots dealt so far, to the chance of that with no hit
    for slots in layout.slots:
        if not layout.rest and not any(tier in slots.roll.chances for tier in tiers):
            continue
        within, ways = hit_within(slots.roll, slots.most), slots.most - slots.least + 1
        before, dry = dry, defaultdict(float)
        for dealt, chance in before.items():
            for count in range(slots.least, slots.most + 1):
                hits.append(chance / ways * within[count])
                dry[dealt + count] += chance / ways * (1 - within[count])
    if layout.rest:
        within = hit_within(layout.rest, layout.size)
        hits += [chance * within[layout.size - dealt] for dealt, chance in dry.items()]
    return fsum(hits)


@lru_cache(maxsize=4)
def rule_outcomes(plan: RulePlan) -> dict[Counts, float]:
    """The chance of each set of tier counts, found by following the dealer slot by slot."""
    rules = (*plan.guaranteed_from, *plan.gates, *plan.ungated)
    width = 1 + max([plan.auto or 0, *(rule.tier for rule in rules)])
    states, steps = {(0,) * width: 1.0}, 0
    for slot in range(plan.size):
        steps += len(states) * width
        if steps > MOST_STEPS:
            raise OutOfReach
        before, states = states, defaultdict(float)
        for counts, chance in before.items():
            guaranteed = slot < plan.guaranteed
            for tier, step in _under_cap(plan.guaranteed_from, counts) if guaranteed else _next(plan, counts):
                if (reached := chance * step) > NEGLIGIBLE:
                    states[*counts[:tier], counts[tier] + 1, *counts[tier + 1 :]] += reached
    return dict(states)


def _under_cap(rules: tuple[Capped, ...], counts: Counts) -> Iterator[tuple[int, float]]:
    under = [rule for rule in rules if counts[rule.tier] < rule.most]
    total = sum(rule.chance for rule in under)
    return ((rule.tier, rule.chance / total) for rule in under)


def _next(plan: RulePlan, counts: Counts) -> Iterator[tuple[int, float]]:
    left = 1.0
    if plan.auto is not None:
        part, whole = plan.auto_chance
        yield plan.auto, part / whole
        left = (whole - part) / whole
    for gate in plan.gates:
        if counts[gate.tier] < gate.most:
            yield gate.tier, left * (gate.chance / HUNDRED_PERCENT)
            left *= (HUNDRED_PERCENT - gate.chance) / HUNDRED_PERCENT
    for tier, share in _under_cap(plan.ungated, counts):
        yield tier, left * share
