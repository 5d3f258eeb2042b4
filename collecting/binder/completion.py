"""How much of each set and rarity a player has. One copy counts, and deleted cards do not.

Variants are counted apart, and a foil does not stand in for its base card.
"""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from collecting.binder.contents import Binder
from collecting.binder.index import NO_SET
from collecting.display import CardFace, RarityLook, game_cards


class RarityProgress(NamedTuple):
    rarity: RarityLook
    owned: int
    total: int


class Count(NamedTuple):
    owned: int = 0
    total: int = 0


class Progress(NamedTuple):
    """Counts the player's owned and total cards in one set, or in the whole game if no set is named."""

    name: str
    rarities: list[RarityProgress]
    cover: CardFace | None = None
    variants: Count = Count()

    @property
    def with_variants(self) -> Count:
        return Count(self.owned + self.variants.owned, self.total + self.variants.total)

    @property
    def owned(self) -> int:
        return sum(each.owned for each in self.rarities)

    @property
    def total(self) -> int:
        return sum(each.total for each in self.rarities)

    @property
    def percent(self) -> int:
        """Give the share that is owned, rounded down so that 100 means complete."""
        owned, total = (self.owned, self.total) if self.total else self.variants
        return 100 * owned // total if total else 0

    @property
    def is_unnamed(self) -> bool:
        return self.name == NO_SET


class Completion:
    def __init__(self, binder: Binder) -> None:
        self._index = index = binder.index
        self._rarities = game_cards(binder.wallet.game).rarities
        held = filter(None, map(index.groups.get, binder.copies))
        self._owned = index.totals if binder.owns_everything else Counter(held)
        variants = filter(None, map(index.variant_sets.get, binder.copies))
        self._variants = index.variant_totals if binder.owns_everything else Counter(variants)
        self.set_names = list(index.covers)

    def of_game(self) -> Progress:
        owned: Counter[str] = Counter()
        totals: Counter[str] = Counter()
        for group, total in self._index.totals.items():
            owned[group[1]] += self._owned[group]
            totals[group[1]] += total
        rarities = (RarityProgress(r, owned[r.name], totals[r.name]) for r in self._rarities)
        return _progress(
            "", rarities, None, Count(self._variants.total(), self._index.variant_totals.total())
        )

    def of_set(self, name: str) -> Progress:
        owned, totals = self._owned, self._index.totals
        rarities = (RarityProgress(r, owned[name, r.name], totals[name, r.name]) for r in self._rarities)
        variants = Count(self._variants[name], self._index.variant_totals[name])
        return _progress(name, rarities, self._index.covers.get(name), variants)


def _progress(
    name: str, rarities: Iterable[RarityProgress], cover: CardFace | None, variants: Count
) -> Progress:
    return Progress(name, [each for each in rarities if each.total], cover, variants)
