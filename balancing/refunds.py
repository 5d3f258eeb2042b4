"""What a pack pays back to a player who turns every card into currency."""

from collections.abc import Iterable
from dataclasses import replace
from math import prod
from typing import NamedTuple

from boosters.exact import HUNDRED_PERCENT
from boosters.odds import Odds
from boosters.plans import Layout, RulePlan
from boosters.recipe import Recipe, Tier


class Payback(NamedTuple):
    certain: int  # even the worst pack pays this
    expected: float


def payback(recipe: Recipe, odds: Odds) -> Payback:
    refunds = {card.code: card.refund for card in recipe.cards}
    expected = sum(card["expected_per_pack"] * refunds[card["code"]] for card in odds["cards"])
    means = [_mean_refund(recipe, tier) for tier in recipe.tiers]
    per_pack = {tier["name"]: tier["expected_per_pack"] for tier in odds["tiers"]}
    if recipe.protect_duplicates:
        steered = sum(
            per_pack.get(tier.name, 0) * mean for tier, mean in zip(recipe.tiers, means, strict=True)
        )
        expected = max(expected, steered)
    chances = {tier["name"]: tier["at_least_one"] for tier in odds["tiers"]}
    for rule, published in zip(recipe.pity, odds["pity"], strict=True):
        if rule.indexes and published["packs_per_hit"]:
            # Close, not exact: it takes each rule alone, and its tiers as independent.
            missed = prod(1 - chances.get(name, 0) for name in rule.tiers)
            given = max(0, 1 / published["packs_per_hit"] - (1 - missed))
            expected += given * max(0, means[rule.indexes[0]] - means[recipe.commonest[0]])
    return Payback(_certain(recipe), expected)


def with_one_card_a_tier(recipe: Recipe) -> Recipe | None:
    """Return a small recipe that pays back the same, if in each tier all cards and variants refund alike."""
    refunds = [card.refund for card in recipe.cards]
    rows = (row for upgrade in recipe.upgrades for row in upgrade.cards)
    for indexes in (*(tier.cards for tier in recipe.tiers), *rows):
        if len({refunds[index] for index in indexes}) != 1:
            return None
    cards = tuple(recipe.cards[tier.cards[0]] for tier in recipe.tiers)
    tiers = (replace(tier, unique=False, cards=(n,), weights=(1,)) for n, tier in enumerate(recipe.tiers))
    return replace(recipe, cards=cards, tiers=tuple(tiers), format=1, upgrades=())


def _mean_refund(recipe: Recipe, tier: Tier) -> float:
    """Return a tier's mean refund. Under duplicate protection, a player can steer it to the dear cards."""
    total = 0.0
    plain = HUNDRED_PERCENT - sum(upgrade.chance for upgrade in recipe.upgrades)
    # A slot's upgrade is rolled first, and cannot be steered.
    for chance, variants in [(plain, {}), *((each.chance, each.variants) for each in recipe.upgrades)]:
        cards = []
        for card, weight in zip(tier.cards, tier.weights, strict=True):
            forms = variants.get(card, (card,))
            cards += [(recipe.cards[form], weight / tier.totals[-1] / len(forms)) for form in forms]
        if recipe.protect_duplicates and not tier.unique:
            best = max(card.refund for card, _ in cards)
            cards = [(card, share) for card, share in cards if card.refund == best or card.max_copies is None]
        mean = sum(card.refund * share for card, share in cards) / sum(share for _, share in cards)
        total += chance / HUNDRED_PERCENT * mean
    return total


def _certain(recipe: Recipe) -> int:
    least = [
        min(recipe.cards[form].refund for card in tier.cards for form in recipe.outcomes(card))
        for tier in recipe.tiers
    ]
    plan = recipe.plan
    if not isinstance(plan, RulePlan):
        return min(_least_of_layout(layout, least) for layout in plan.layouts)
    room = {rule.tier: rule.most for rule in (*plan.gates, *plan.ungated)}
    if plan.auto is not None:
        room[plan.auto] = plan.size
    listed = (rule.tier for rule in plan.guaranteed_from for _ in range(rule.most))
    first = sorted(listed, key=least.__getitem__)[: plan.guaranteed]
    others = ((least[tier], most - first.count(tier)) for tier, most in room.items())
    return sum(least[tier] for tier in first) + _cheapest(plan.size - plan.guaranteed, others)


def _least_of_layout(layout: Layout, least: list[int]) -> int:
    slots = [(min(least[tier] for tier in each.roll.tiers), each) for each in layout.slots]
    spare = [(refund, each.most - each.least) for refund, each in slots]
    if layout.rest:
        spare.append((min(least[tier] for tier in layout.rest.tiers), layout.size))
    left = layout.size - sum(each.least for each in layout.slots)
    return sum(refund * each.least for refund, each in slots) + _cheapest(left, spare)


def _cheapest(slots: int, offers: Iterable[tuple[int, int]]) -> int:
    """Return the least total for so many slots, from (refund, how many) pairs."""
    return sum(sorted(refund for refund, count in offers for _ in range(count))[:slots])
