"""What the engine needs to know of a game to compile its packs."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar, cast

Result = TypeVar("Result")


@dataclass(frozen=True)
class Rarity:
    name: str
    percent: int  # millionths
    colour: str = ""
    reveal: str = "normal"
    max_copies: int | None = None  # already resolved against the game's; None is no limit
    refund: int = 0


@dataclass(frozen=True)
class Card:
    code: str
    name: str
    rarity: str
    set: str = ""
    style: str = ""
    kind: str = "card"
    variant_of: str | None = None  # its base card's code
    variant: str = ""
    max_copies: int | None = None  # None is its rarity's, and likewise the refund
    refund: int | None = None
    attributes: Mapping[str, Any] = field(default_factory=dict, hash=False)


@dataclass(frozen=True)
class Deck:
    code: str
    name: str
    cards: Mapping[str, int]


@dataclass(frozen=True)
class Catalog:
    rarities: Sequence[Rarity]
    cards: Sequence[Card]
    decks: Sequence[Deck] = ()
    deleted: Mapping[str, str] = field(default_factory=dict)  # code to name, so that a refusal gives both
    retired_sets: frozenset[str] = frozenset()  # left out of a pack that has no pool of its own

    def shared(self, key: Hashable, make: Callable[[], Result]) -> Result:
        """Make something once for all the packs that are compiled from this catalog."""
        if key not in self._shared:
            self._shared[key] = make()
        return cast(Result, self._shared[key])

    @cached_property
    def _shared(self) -> dict[Hashable, Any]:
        return {}

    @cached_property
    def rarity_named(self) -> Mapping[str, Rarity]:
        return {rarity.name: rarity for rarity in self.rarities}

    @cached_property
    def card_coded(self) -> Mapping[str, Card]:
        return {card.code: card for card in self.cards}

    @cached_property
    def deck_coded(self) -> Mapping[str, Deck]:
        return {deck.code: deck for deck in self.decks}
