"""Which cards each tier can end up dealing, once upgrades are counted, and how likely each is."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from boosters.errors import OutOfReach
from boosters.odds.unique import inclusion
from boosters.recipe import Recipe, Tier
from boosters.rule_chain import Floats

Spend = Callable[[int], object]


@dataclass
class Reach:
    """The ways in which a draw from one tier gives a target, which is a card or any card of a list.

    Way i: the tier's card at `places[i]` is drawn, and then counts as `targets[i]` with `chances[i]`.
    The ways are sorted by target.
    """

    tier: Tier
    targets: np.ndarray
    places: np.ndarray
    chances: Floats

    @classmethod
    def of_cards(cls, recipe: Recipe, tier: Tier) -> "Reach":
        """Take each of the recipe's cards as a target, numbered by its index."""
        if not recipe.upgrades:
            return cls(tier, np.array(tier.cards), np.arange(len(tier.cards)), np.ones(len(tier.cards)))
        outcomes = enumerate(map(recipe.outcomes, tier.cards))
        ways = sorted((card, place, chance) for place, each in outcomes for card, chance in each.items())
        return cls(tier, *map(np.array, zip(*ways, strict=True)))

    @classmethod
    def of_any(cls, recipe: Recipe, tier: Tier, wanted: Collection[int]) -> "Reach":
        """Take these cards together as the one target, numbered 0."""
        chances = []
        for outcomes in map(recipe.outcomes, tier.cards):
            hits = [chance for card, chance in outcomes.items() if card in wanted]
            chances.append(1.0 if len(hits) == len(outcomes) else sum(hits))
        return cls(tier, np.zeros(len(chances), int), np.arange(len(chances)), np.array(chances, float))

    @cached_property
    def members(self) -> np.ndarray:
        """List the targets, each once."""
        return np.unique(self.targets)

    @cached_property
    def shares(self) -> Floats:
        """Give each of `members` its chance in one draw from the whole tier."""
        total = self.tier.totals[-1]
        return self.copies(np.array([weight / total for weight in self.tier.weights]))

    def copies(self, drawn: Floats) -> Floats:
        """Turn the mean draws of each of the tier's cards into the mean copies of each of `members`."""
        members = np.searchsorted(self.members, self.targets)
        return np.asarray(np.bincount(members, drawn[self.places] * self.chances), np.float64)

    def hits(self, included: Floats, draws: Collection[int], spend: Spend) -> Floats:
        """Tabulate by [number drawn, member] the chance that a unique tier gives the member at all."""
        first = np.searchsorted(self.targets, self.members)
        table: Floats = included[:, self.places[first]] * self.chances[first]
        ways: dict[int, dict[int, float]] = defaultdict(dict)
        for way in np.flatnonzero(np.bincount(self.targets)[self.targets] > 1):
            ways[self.targets[way]][int(self.places[way])] = float(self.chances[way])
        for target, chances in ways.items():
            spend(1 + len(self.tier.weights) // 100)
            table[:, np.searchsorted(self.members, target)] = _any_hit(
                self.tier.weights, chances, draws, spend
            )
        return table


def _any_hit(
    weights: Sequence[int], chances: Mapping[int, float], draws: Collection[int], spend: Spend
) -> Floats:
    """Give the chance of a hit, by the number drawn. A card drawn is a hit with its one of `chances`."""
    sure = {place for place, chance in chances.items() if chance == 1}
    unsure = {place: chance for place, chance in chances.items() if 0 < chance < 1}
    if not unsure:
        return _any_drawn(weights, sure, draws, spend)
    if len(unsure) == 1:
        [(place, chance)] = unsure.items()
        without, including = (_any_drawn(weights, each, draws, spend) for each in (sure, sure | {place}))
        return (1 - chance) * without + chance * including
    if len(set(weights)) > 1:
        raise OutOfReach
    # All hands are equally likely. dry[n]: n cards out of those seen so far include no hit.
    counts = np.arange(1, max(draws) + 1)
    dry = np.array([1.0] + [0.0] * len(counts))
    for seen in range(1, len(weights) + 1):
        taken = np.minimum(counts / seen, 1)
        dry[1:] = (1 - taken) * dry[1:] + taken * (1 - chances.get(seen - 1, 0)) * dry[:-1]
    return np.asarray(1 - dry, np.float64)


def _any_drawn(weights: Sequence[int], places: set[int], draws: Collection[int], spend: Spend) -> Floats:
    if not places:
        return np.zeros(max(draws) + 1)
    # Until the first of them is drawn, these cards behave as one card with all their weight.
    others = [weight for place, weight in enumerate(weights) if place not in places]
    return inclusion([sum(weights) - sum(others), *others], draws, spend)[:, 0]
