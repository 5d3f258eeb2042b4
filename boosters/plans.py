"""The part of a recipe that chooses a tier for each slot. Tiers are named by their index in the recipe."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import Annotated

from pydantic import Field, PlainSerializer

from boosters import limits
from boosters.exact import HUNDRED_PERCENT
from boosters.stream import Stream

# Written as text, because JSON readers in other languages round large numbers. The bounds on these
# types matter when a recipe arrives in a receipt, from anyone.
Big = Annotated[int, Field(ge=0, lt=2**limits.WEIGHT_BITS), PlainSerializer(str, return_type=str)]
Small = Annotated[int, Field(ge=0, lt=2**80), PlainSerializer(str, return_type=str)]  # typed, in millionths
Index = Annotated[int, Field(ge=0)]
Count = Annotated[int, Field(ge=0, le=limits.CARDS_PER_PACK)]


@dataclass(frozen=True)
class Roll:
    """A choice among tiers, by weight."""

    tiers: tuple[Index, ...]
    weights: tuple[Small, ...]

    @cached_property
    def totals(self) -> list[int]:
        return list(accumulate(self.weights))

    @cached_property
    def chances(self) -> dict[int, float]:
        return {tier: weight / self.totals[-1] for tier, weight in zip(self.tiers, self.weights, strict=True)}

    def weight_of(self, tiers: Collection[int]) -> int:
        return sum(weight for tier, weight in zip(self.tiers, self.weights, strict=True) if tier in tiers)

    def deal(self, stream: Stream, count: int) -> list[int]:
        tiers, totals = self.tiers, self.totals
        if len(tiers) == 1:
            return [tiers[0]] * count
        return [tiers[stream.pick(totals)] for _ in range(count)]


@dataclass(frozen=True)
class Slots:
    """From `least` to `most` slots, each rolled alike."""

    least: Count
    most: Count
    roll: Roll


@dataclass(frozen=True)
class Layout:
    """Slots dealt in order; `rest` rolls whatever they leave of `size`."""

    weight: Big
    size: Count
    slots: Annotated[tuple[Slots, ...], Field(max_length=limits.SLOTS_PER_LAYOUT)]
    rest: Roll | None = None

    def __post_init__(self) -> None:
        if sum(slots.most for slots in self.slots) > self.size:
            raise ValueError("A layout's slots pass its size.")

    def deal(self, stream: Stream) -> list[int]:
        tiers: list[int] = []
        for slots in self.slots:
            tiers += slots.roll.deal(stream, slots.least + stream.below(slots.most - slots.least + 1))
        if self.rest:
            tiers += self.rest.deal(stream, self.size - len(tiers))
        return tiers

    def most_of(self, tier: int) -> int:
        """Return the most cards that this layout can ask of a tier."""
        most = sum(slots.most for slots in self.slots if tier in slots.roll.tiers)
        if self.rest and tier in self.rest.tiers:
            most += self.size - sum(slots.least for slots in self.slots)
        return most


@dataclass(frozen=True)
class LayoutPlan:
    """Packs by chance, fixed packs and tiered packs have one layout; printed boosters have several."""

    layouts: Annotated[tuple[Layout, ...], Field(min_length=1, max_length=limits.LAYOUTS)]

    @cached_property
    def totals(self) -> list[int]:
        return list(accumulate(layout.weight for layout in self.layouts))

    @property
    def sizes(self) -> list[int]:
        return [layout.size for layout in self.layouts]

    @property
    def guaranteed(self) -> int:
        return 0

    def deal(self, stream: Stream) -> list[int]:
        return self.layouts[stream.pick(self.totals)].deal(stream)


@dataclass(frozen=True)
class Capped:
    """A rarity rule. For a gate, `chance` is a percentage in millionths; otherwise it is a weight."""

    tier: Index
    most: Count
    chance: Big


Rules = Annotated[tuple[Capped, ...], Field(max_length=limits.RULES)]


@dataclass(frozen=True)
class RulePlan:
    """Rarity rules. `gates` are in the order in which they are tried."""

    size: Count
    guaranteed: Count
    guaranteed_from: Rules
    auto: Index | None
    auto_chance: tuple[Big, Big]  # numerator and denominator
    gates: Rules
    ungated: Rules

    @property
    def sizes(self) -> list[int]:
        return [self.size]

    def deal(self, stream: Stream) -> list[int]:
        tiers: list[int] = []
        room = self._room.copy()
        first, gates, ungated = self._all_open
        for slot in range(self.size):
            if slot < self.guaranteed:
                tier = first.tiers[stream.pick(first.totals)]
            elif self.auto is not None and stream.below(self.auto_chance[1]) < self.auto_chance[0]:
                tier = self.auto
            else:
                for gate in gates:
                    if stream.below(HUNDRED_PERCENT) < gate.chance:
                        tier = gate.tier
                        break
                else:
                    tier = ungated.tiers[stream.pick(ungated.totals)]
            tiers.append(tier)
            if tier in room:
                room[tier] -= 1
                if not room[tier]:
                    first, gates, ungated = self._still_open(room)
        return tiers

    @cached_property
    def _room(self) -> dict[int, int]:
        return {rule.tier: rule.most for rule in self.guaranteed_from + self.gates + self.ungated}

    @cached_property
    def _all_open(self) -> tuple[Roll, list[Capped], Roll]:
        return self._still_open(self._room)

    def _still_open(self, room: dict[int, int]) -> tuple[Roll, list[Capped], Roll]:
        def roll(rules: tuple[Capped, ...]) -> Roll:
            under = [rule for rule in rules if room[rule.tier]]
            return Roll(tuple(rule.tier for rule in under), tuple(rule.chance for rule in under))

        return (
            roll(self.guaranteed_from),
            [gate for gate in self.gates if room[gate.tier]],
            roll(self.ungated),
        )


def in_gate_order(gates: Iterable[Capped]) -> tuple[Capped, ...]:
    """Sort the gates from the smallest chance up; of equals, the later listed first."""
    return tuple(sorted(gates, key=lambda gate: (gate.chance, -gate.tier)))


Plan = LayoutPlan | RulePlan
