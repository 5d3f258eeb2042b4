"""The shape in which odds are published. It is plain JSON."""

from collections.abc import Sequence
from typing import NotRequired, TypedDict

from boosters.exact import HUNDRED_PERCENT
from boosters.recipe import Recipe
from boosters.wording import pack_sentences, pity_sentence, tier_amounts


class Figures(TypedDict):
    expected_per_pack: float
    at_least_one: float
    interval: NotRequired[list[float]]  # 95%, around an observed `at_least_one`


class TierOdds(Figures):
    name: str
    colour: str
    cards: int
    amount: str  # "10 per pack", "87.5%"


class CardOdds(Figures):
    code: str
    name: str
    rarity: str


class PityOdds(TypedDict):
    tiers: list[str]
    packs_per_hit: float | None  # None if a hit may never come, or none was seen
    description: str
    longest_run: NotRequired[int]  # observed: the most packs that any hit took


class VariantOdds(TypedDict):
    name: str
    chance: float  # that a dealt card which has such a variant comes as it


class Odds(TypedDict):
    exact: bool
    packs: NotRequired[int]  # how many were dealt, where figures are observed
    min_size: int
    max_size: int
    tiers: list[TierOdds]
    cards: list[CardOdds]
    pity: list[PityOdds]
    variants: list[VariantOdds]
    pity_only: list[str]  # codes of the cards that nothing but pity deals
    notes: list[str]
    warnings: list[str]


def report(
    recipe: Recipe,
    tiers: Sequence[Figures | None],
    cards: Sequence[Figures | None],
    packs_per_hit: Sequence[float | None],
) -> Odds:
    """Label figures that are in the recipe's order. None stands for what cannot drop."""
    drawn = {card for rule in recipe.pity for tier in rule.indexes[:1] for card in recipe.tiers[tier].cards}
    forced = {outcome for card in drawn for outcome in recipe.outcomes(card)}
    return {
        "exact": True,
        "min_size": recipe.min_size,
        "max_size": recipe.max_size,
        "tiers": [
            {"name": tier.name, "colour": tier.colour, "cards": len(tier.cards), "amount": amount, **figures}
            for tier, amount, figures in zip(recipe.tiers, tier_amounts(recipe), tiers, strict=True)
            if figures
        ],
        "cards": [
            {"code": card.code, "name": card.name, "rarity": card.rarity, **figures}
            for card, figures in zip(recipe.cards, cards, strict=True)
            if figures
        ],
        "pity": [
            {"tiers": list(rule.tiers), "packs_per_hit": mean, "description": pity_sentence(rule)}
            for rule, mean in zip(recipe.pity, packs_per_hit, strict=True)
        ],
        "variants": [
            {"name": each.name, "chance": each.chance / HUNDRED_PERCENT} for each in recipe.upgrades
        ],
        "pity_only": [recipe.codes[card] for card in sorted(forced) if not cards[card]],
        "notes": pack_sentences(recipe),
        "warnings": list(recipe.warnings),
    }
