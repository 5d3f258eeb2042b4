"""The chance that a pack holds any of several cards."""

from collections.abc import Collection
from dataclasses import replace

from boosters.counts import expected_counts
from boosters.odds.cards import card_odds
from boosters.plans import RulePlan
from boosters.recipe import Recipe, Tier
from boosters.rule_chain import rule_hit


def chance_of_cards(recipe: Recipe, codes: Collection[str]) -> float:
    """Before pity and duplicate protection. Raises OutOfReach for a pack too intricate for exact odds."""
    asked = set(codes)
    wanted = {index for index, code in enumerate(recipe.codes) if code in asked}
    if not wanted:
        return 0.0
    # Until the first of them is drawn, the wanted cards behave as one card with all their weight.
    tiers = tuple(_merged(tier, wanted) for tier in recipe.tiers)
    first = min(wanted)
    if isinstance(recipe.plan, RulePlan):
        weights = [dict(zip(tier.cards, tier.weights, strict=True)).get(first, 0) for tier in tiers]
        return rule_hit(recipe.plan, {n: weights[n] / tier.totals[-1] for n, tier in enumerate(tiers)})
    return card_odds(replace(recipe, tiers=tiers), expected_counts(recipe.plan, len(tiers)))[1][first]


def _merged(tier: Tier, wanted: set[int]) -> Tier:
    weights: dict[int, int] = {}
    first = min(wanted)
    for card, weight in zip(tier.cards, tier.weights, strict=True):
        place = first if card in wanted else card
        weights[place] = weights.get(place, 0) + weight
    cards = tuple(sorted(weights))
    return replace(tier, cards=cards, weights=tuple(weights[card] for card in cards))
