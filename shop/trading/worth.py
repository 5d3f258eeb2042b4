"""How many packs it would take, on average, to pull one side of a trade. It is before pity."""

from collections import defaultdict
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from collecting.journal.goods import Goods
from collecting.models import Game, StoredRecipe
from collecting.odds.published import odds_under
from guards.caching import kept

MOST_COPIES_SUMMED = 20  # past this, the sum is slow and the wait is close to its mean
LOPSIDED = 3  # times as many packs on one side as on the other
Floats = NDArray[np.float64]


class Drop(NamedTuple):
    """One card in one pack: the chance of at least one copy, and the mean number of copies."""

    chance: float
    expected: float


class Worth(NamedTuple):
    packs: float  # sealed ones count as themselves
    partial: bool  # whether there is also currency, or a card that no pack drops


class Appraiser:
    """Works out the worth of goods in one game. Keep one for a request, since it reads the packs once."""

    def __init__(self, game: Game) -> None:
        self.game = game

    @cached_property
    def _recipes(self) -> list[str]:
        return list(self.game.pack_types.exclude(recipe_digest="").values_list("recipe_digest", flat=True))

    @cached_property
    def _box_sizes(self) -> dict[str, int]:
        return dict(self.game.boxes.values_list("slug", "count"))

    def worth(self, goods: Goods) -> Worth:
        """Count the packs to open until all the cards are pulled, each from its likeliest pack."""
        by_recipe: dict[str, list[tuple[str, int]]] = defaultdict(list)
        partial = bool(goods.get("currency"))
        for code, copies in sorted(goods.get("cards", {}).items()):
            if sources := [
                (_drops(each)[code].expected, each) for each in self._recipes if code in _drops(each)
            ]:
                by_recipe[max(sources)[1]].append((code, copies))
            else:
                partial = True
        packs = sum(_packs_to_pull(digest, tuple(cards)) for digest, cards in by_recipe.items())
        packs += sum(goods.get("packs", {}).values())
        packs += sum(self._box_sizes.get(slug, 0) * count for slug, count in goods.get("boxes", {}).items())
        return Worth(packs, partial)


def outweighs(one: Worth, other: Worth) -> bool:
    """Say whether one side takes far more packs than the other, where the other's figure is all of it."""
    return not other.partial and one.packs >= LOPSIDED * other.packs > 0


@kept
def _drops(digest: str) -> dict[str, Drop]:
    cards = odds_under(digest)["cards"]
    return {
        card["code"]: Drop(card["at_least_one"], card["expected_per_pack"])
        for card in cards
        if card["at_least_one"]
    }


@lru_cache(maxsize=4096)
def _packs_to_pull(digest: str, cards: tuple[tuple[str, int], ...]) -> float:
    """Return the mean wait: the sum, over every number of packs, of the chance that they are not enough.

    It is exact for one copy of one card. Several cards are taken to drop independently of each other.
    """
    drops, size = _drops(digest), StoredRecipe.load(digest).max_size
    longest = max((30 + 3 * copies) / drops[code].chance for code, copies in cards)
    opened = np.unique(np.concatenate([[0], np.geomspace(1, longest, 1000).round()]))
    enough = np.ones_like(opened)
    for code, copies in cards:
        drop = drops[code]
        if copies == 1:
            enough *= 1 - (1 - drop.chance) ** opened
        elif copies > MOST_COPIES_SUMMED:
            enough *= opened * drop.expected >= copies
        else:
            slots = size if drop.expected > drop.chance * (1 + 1e-9) else 1  # 1: never two in a pack
            enough *= _at_least(copies, opened * slots, min(drop.expected / slots, 1 - 1e-12))
    return float(np.trapezoid(1 - enough, opened)) + 0.5  # the trapezoids count half of the first term


def _at_least(hits: int, tries: Floats, chance: float) -> Floats:
    """Return the binomial chance of so many hits or more, for each number of tries."""
    log_term, fewer = tries * np.log1p(-chance), np.zeros_like(tries)
    for count in range(hits):
        fewer += np.where(tries >= count, np.exp(log_term), 0)
        step = np.log(np.maximum(tries - count, 1) / (count + 1) * chance / (1 - chance))
        log_term = np.minimum(log_term + step, 0)
    return np.maximum(1 - fewer, 0)
