"""Upgrades: the chance that a dealt card comes as one of its variants, such as its foil."""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated

from pydantic import Field

from boosters.plans import Big, Index


@dataclass(frozen=True)
class Upgrade:
    """One kind of variant, with its chance in each slot. A card that lacks that kind stays as it is."""

    name: str
    chance: Big  # a percentage in millionths
    # Each row is a card, then its variants of this kind, which are equally likely.
    cards: tuple[Annotated[tuple[Index, ...], Field(min_length=2)], ...]

    @cached_property
    def variants(self) -> dict[int, tuple[int, ...]]:
        return {row[0]: row[1:] for row in self.cards}
