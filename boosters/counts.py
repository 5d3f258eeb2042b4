"""How many cards of each tier a plan deals: the odds of tiers, before any card is drawn.

Only +, -, * and / on floats, in a fixed order and without `sum` (whose rounding changed in Python 3.12):
pity writes these figures into the recipe, whose digest must not depend on the machine.
"""

from collections import defaultdict
from collections.abc import Collection
from math import fsum

from boosters.plans import Layout, Plan, Roll, RulePlan
from boosters.rule_chain import rule_hit, rule_means


def expected_counts(plan: Plan, tiers: int) -> list[float]:
    """Return each tier's mean number of cards in a pack."""
    if isinstance(plan, RulePlan):
        return rule_means(plan, tiers)
    terms: list[list[float]] = [[] for _ in range(tiers)]
    for layout in plan.layouts:
        rolls = [(slots.roll, (slots.least + slots.most) / 2) for slots in layout.slots]
        if layout.rest:
            rolls.append((layout.rest, layout.size - fsum(mean for _, mean in rolls)))
        for roll, mean in rolls:
            for tier, chance in roll.chances.items():
                terms[tier].append(layout.weight / plan.totals[-1] * mean * chance)
    return [fsum(each) for each in terms]


def chance_of_any(plan: Plan, tiers: Collection[int]) -> float:
    """Return the chance that a pack holds a card of at least one of these tiers."""
    if isinstance(plan, RulePlan):
        return rule_hit(plan, dict.fromkeys(tiers, 1.0))
    hits = (layout.weight / plan.totals[-1] * _any_in(layout, tiers) for layout in plan.layouts)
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
