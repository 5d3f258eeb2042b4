"""A pack while it is being compiled."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from math import gcd
from typing import NoReturn

from boosters.attributes import matcher
from boosters.catalog import Card, Catalog, Rarity
from boosters.composition import Composition
from boosters.errors import DraftPack, InvalidPack
from boosters.plans import Roll
from boosters.validation import did_you_mean

DEFAULT_SIZE = 5


@dataclass
class Group:
    """A tier that the pack names. It enters the recipe only if something can deal it."""

    colour: str
    weights: Mapping[str, int]  # by card code; empty if it dropped out
    unique: bool = False
    barred: bool = False  # its cap is 0


def lowest_terms(weights: Iterable[int]) -> tuple[int, ...]:
    weights = tuple(weights)
    common = gcd(*weights)
    return tuple(weight // common for weight in weights)


def cards_phrase(count: int) -> str:
    return "1 card" if count == 1 else f"{count} cards"


@dataclass
class Workbench:
    name: str
    composition: Composition
    catalog: Catalog
    groups: dict[str, Group] = field(default_factory=dict)
    index: dict[str, int] = field(default_factory=dict)  # the tiers that enter the recipe
    warnings: list[str] = field(default_factory=list)

    def refuse(self, cause: str) -> NoReturn:
        raise InvalidPack(f"Pack “{self.name}”: {cause}")

    def draft(self, cause: str) -> NoReturn:
        raise DraftPack(f"Pack “{self.name}” is not finished: {cause}")

    def add(self, name: str, group: Group) -> None:
        if name in self.groups:
            self.refuse(f"two tiers are named “{name}”.")
        self.groups[name] = group

    def group(self, name: str, named_by: str) -> Group:
        if name not in self.groups:
            hint = did_you_mean(name, self.groups)
            self.refuse(f"{named_by} names “{name}”, which is not one of its tiers.{hint}")
        return self.groups[name]

    def keep(self, names: Iterable[str]) -> None:
        """Number the tiers that the plan deals, and those that pity can force, in the creator's order."""
        wanted = set(names)
        for rule in self.composition.pity:
            wanted.update(self.dealable(rule.tiers, "a pity rule")[:1])
        kept = [name for name in self.groups if name in wanted]
        self.index = {name: index for index, name in enumerate(kept)}

    def dealable(self, names: Iterable[str], named_by: str) -> list[str]:
        groups = {name: self.group(name, named_by) for name in names}
        return [name for name, group in groups.items() if group.weights and not group.barred]

    def roll(self, weights: Mapping[str, int]) -> Roll:
        # In tier order, because a database may hand back a mapping's keys in any order.
        ordered = sorted((self.index[name], weight) for name, weight in weights.items())
        return Roll(tuple(tier for tier, _ in ordered), lowest_terms(weight for _, weight in ordered))

    def rarity(self, name: str, named_by: str) -> Rarity:
        if name not in self.catalog.rarity_named:
            hint = did_you_mean(name, self.catalog.rarity_named)
            self.refuse(f"{named_by} names the rarity “{name}”, which this game does not have.{hint}")
        return self.catalog.rarity_named[name]

    def card(self, code: str, named_by: str) -> Card:
        if code not in self.catalog.card_coded:
            if name := self.catalog.deleted.get(code):
                self.refuse(f"{named_by} names the card “{name}” ({code}), which was deleted.")
            self.refuse(f"{named_by} names the card “{code}”, which this game does not have.")
        return self.catalog.card_coded[code]

    @cached_property
    def pool(self) -> list[Card]:
        return self.catalog.shared(("pool", self.written("pool")), self._find_pool)

    def written(self, *keys: str) -> str:
        """Return these keys of the composition as text, by which to share what follows from them alone."""
        return self.composition.model_dump_json(include=set(keys))

    def _find_pool(self) -> list[Card]:
        pool = self.composition.pool
        if pool is None or pool.cards is None:
            cards = (card for card in self.catalog.cards if card.kind != "token" and not card.variant_of)
            if pool and pool.attribute:
                meets = matcher(pool.attribute)
                cards = (card for card in cards if meets(card.attributes))
            if pool is None or pool.set is None:
                return [card for card in cards if card.set not in self.catalog.retired_sets]
            return [card for card in cards if card.set == pool.set]
        picked = [self.card(code, "its pool") for code in dict.fromkeys(pool.cards)]
        for card in picked:
            if card.kind == "token":
                self.refuse(
                    f"its pool names the token “{card.name}” ({card.code}). Only a tier can hold tokens."
                )
        return picked

    @cached_property
    def pool_by_rarity(self) -> Mapping[str, list[str]]:
        return self.catalog.shared(("by rarity", self.written("pool")), self._sort_pool)

    def _sort_pool(self) -> Mapping[str, list[str]]:
        codes = defaultdict(list)
        for card in self.pool:
            codes[card.rarity].append(card.code)
        return dict(codes)
