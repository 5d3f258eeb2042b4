"""The chance that a pack holds any of several cards."""

from collections.abc import Collection

from boosters.counts import expected_counts
from boosters.odds.cards import target_odds
from boosters.odds.reach import Reach
from boosters.recipe import Recipe


def chance_of_cards(recipe: Recipe, codes: Collection[str]) -> float:
    """Return the chance that a pack holds any of these cards, before pity and duplicate protection.

    Raises OutOfReach for a pack too intricate for exact odds.
    """
    asked = set(codes)
    wanted = {index for index, code in enumerate(recipe.codes) if code in asked}
    if not wanted:
        return 0.0
    reaches = [Reach.of_any(recipe, tier, wanted) for tier in recipe.tiers]
    return target_odds(recipe.plan, reaches, 1, expected_counts(recipe.plan, len(reaches)))[1][0]
