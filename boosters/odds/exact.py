"""Exact odds, worked out from the recipe that deals."""

from boosters.boosting import boost
from boosters.counts import chance_of_any, expected_counts
from boosters.errors import OutOfReach
from boosters.odds.cards import card_odds
from boosters.odds.report import Figures, Odds, report
from boosters.odds.simulation import estimate
from boosters.pity import Counter, PityRule
from boosters.plans import Plan
from boosters.recipe import Recipe


def odds_of(recipe: Recipe) -> Odds:
    """Work out a recipe's odds.

    Where exact figures would take too long, `exact` is false and each figure has an interval.
    """
    try:
        means = expected_counts(recipe.plan, len(recipe.tiers))
        tiers = [_figures(mean, chance_of_any(recipe.plan, [tier])) for tier, mean in enumerate(means)]
        cards = [_figures(*pair) for pair in zip(*card_odds(recipe, means), strict=True)]
        return report(recipe, tiers, cards, [packs_per_hit(recipe.plan, rule) for rule in recipe.pity])
    except OutOfReach:
        return estimate(recipe)


def _figures(expected: float, at_least_one: float) -> Figures | None:
    return {"expected_per_pack": expected, "at_least_one": at_least_one} if expected else None


def packs_per_hit(plan: Plan, rule: PityRule) -> float | None:
    """Return the long-run mean under this rule alone: the sum of the chances that a dry run reaches each
    pack.
    """
    rolled = [chance_of_any(each, rule.indexes) for each in (plan, boost(plan, rule))]
    settles = None if rule.within or rule.soft_step else rule.boost_after or 0
    mean, reached, counter = 0.0, 1.0, Counter(has_hit=True)
    while reached > 1e-18:
        hit = rolled[rule.boosts(counter)]
        if counter.dry == settles:
            return mean + reached / hit if hit else None
        rescued, out_of = rule.rescue(counter)
        mean += reached
        reached *= (1 - hit) * (1 - rescued / out_of)
        counter = counter.after(hit=False)
    return mean
