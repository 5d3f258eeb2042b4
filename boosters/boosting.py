"""A pity rule's boost: the plan as it would be with the chances of the rule's tiers multiplied."""

from dataclasses import replace

from boosters import limits
from boosters.exact import HUNDRED_PERCENT, MILLION
from boosters.pity import PityRule
from boosters.plans import Capped, Layout, LayoutPlan, Plan, Roll, RulePlan, in_gate_order


def too_many_boosts(plan: Plan, boosts: int) -> bool:
    """Say whether a plan has too many boosts to compute.

    Each doubles the digits of a layout's weights, which triples the cost of multiplying them.
    """
    if isinstance(plan, RulePlan):
        return False
    rolls = [roll for layout in plan.layouts for roll in (layout.rest, *(each.roll for each in layout.slots))]
    return bool(sum(len(roll.tiers) for roll in rolls if roll) * 3**boosts > limits.BOOST_WORK)


def boost(plan: Plan, rule: PityRule) -> Plan:
    if rule.boost_after is None:
        return plan
    if isinstance(plan, RulePlan):
        return _boost_rules(plan, rule)
    return LayoutPlan(tuple(_boost_layout(layout, rule) for layout in plan.layouts))


def _boost_layout(layout: Layout, rule: PityRule) -> Layout:
    slots = tuple(replace(each, roll=_boost_roll(each.roll, rule)) for each in layout.slots)
    return replace(layout, slots=slots, rest=layout.rest and _boost_roll(layout.rest, rule))


def _boost_roll(roll: Roll, rule: PityRule) -> Roll:
    """Multiply the boosted tiers' chance, up to certainty. The others share what is left."""
    total, hit = roll.totals[-1], roll.weight_of(rule.indexes)
    if hit in (0, total):
        return roll
    up, down = rule.boost * (total - hit), max(0, total * MILLION - hit * rule.boost)
    pairs = zip(roll.tiers, roll.weights, strict=True)
    return Roll(roll.tiers, tuple(weight * (up if tier in rule.indexes else down) for tier, weight in pairs))


def _boost_rules(plan: RulePlan, rule: PityRule) -> RulePlan:
    """Multiply each boosted rule's own `chance`, whether it is a percentage or a weight."""

    def factor(tier: int | None) -> int:
        return rule.boost if tier in rule.indexes else MILLION

    def weights(rules: tuple[Capped, ...]) -> tuple[Capped, ...]:
        return tuple(replace(each, chance=each.chance * factor(each.tier)) for each in rules)

    gates = (
        replace(gate, chance=min(gate.chance // MILLION, HUNDRED_PERCENT)) for gate in weights(plan.gates)
    )
    auto, whole = plan.auto_chance[0] * factor(plan.auto), plan.auto_chance[1] * MILLION
    return replace(
        plan,
        guaranteed_from=weights(plan.guaranteed_from),
        auto_chance=(min(auto, whole), whole),
        gates=in_gate_order(gates),
        ungated=weights(plan.ungated),
    )
