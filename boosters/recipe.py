"""A compiled pack. Opening, preview, odds, simulation and verification read nothing else."""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from functools import cached_property, reduce
from hashlib import sha256
from itertools import accumulate, compress
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field, TypeAdapter

from boosters import limits
from boosters.boosting import boost, too_many_boosts
from boosters.composition import Mode
from boosters.exact import HUNDRED_PERCENT
from boosters.pity import PityRule
from boosters.plans import Big, Index, Layout, LayoutPlan, Plan, Roll
from boosters.upgrades import Upgrade


def canonical(document: object) -> str:
    """Write JSON with sorted keys, no spaces, and everything past ASCII escaped."""
    # Receipts hold no fractions; `default` only lets a forged one be hashed and refused.
    return json.dumps(document, sort_keys=True, separators=(",", ":"), default=float)


def digest_of(document: object) -> str:
    """Take the SHA-256 of a document's canonical JSON."""
    return sha256(canonical(document).encode()).hexdigest()


class RecipeCard(NamedTuple):
    code: str
    name: str
    rarity: str
    reveal: str
    max_copies: int | None
    refund: int


@dataclass(frozen=True)
class Tier:
    """A named group of cards, given by their index in the recipe."""

    name: str
    colour: str
    unique: bool
    cards: tuple[Index, ...]
    weights: tuple[Big, ...]

    @cached_property
    def totals(self) -> list[int]:
        return list(accumulate(self.weights))


@dataclass(frozen=True)
class Recipe:
    mode: Mode
    cards: tuple[RecipeCard, ...]
    tiers: Annotated[tuple[Tier, ...], Field(max_length=limits.TIERS)]
    plan: Plan
    pity: Annotated[tuple[PityRule, ...], Field(max_length=limits.PITY_RULES)] = ()
    commonest: tuple[Index, ...] = ()  # tiers in the order in which they give way to a forced hit
    protect_duplicates: bool = False
    warnings: tuple[str, ...] = ()
    format: Literal[1, 2] = 1  # 2 has upgrades
    upgrades: Annotated[tuple[Upgrade, ...], Field(max_length=limits.UPGRADES)] = ()

    def __post_init__(self) -> None:
        """Refuse what compiling never writes, and a stranger's receipt may hold."""
        boosts = sum(rule.boost_after is not None for rule in self.pity)
        if (
            too_many_boosts(self.plan, boosts)
            or sum(len(tier.cards) for tier in self.tiers) > limits.TIER_CARDS
            or sum(len(row) for each in self.upgrades for row in each.cards) > limits.TIER_CARDS
        ):
            raise ValueError("The recipe is larger than any pack can be.")
        if bool(self.upgrades) != (self.format == 2):
            raise ValueError("A recipe has upgrades if, and only if, it is of format 2.")

    def to_json(self) -> dict[str, Any]:
        # Format 1 has no such key, and its hashes are in players' receipts.
        absent = set() if self.upgrades else {"upgrades"}
        document: dict[str, Any] = _JSON.dump_python(self, mode="json", exclude=absent)
        return document

    @staticmethod
    def from_json(document: object) -> "Recipe":
        return _JSON.validate_python(document)

    @cached_property
    def digest(self) -> str:
        return digest_of(self.to_json())

    def known_as(self, digest: str) -> "Recipe":
        """Return the recipe, which is spared working out the digest that the caller has for it."""
        vars(self)["digest"] = digest
        return self

    def __hash__(self) -> int:
        return hash(self.digest)

    @cached_property
    def odds_digest(self) -> str:
        """Hash the odds: the same for recipes that differ only in names, colours, refunds or card order."""
        return self.odds_digest_from(*self.digests_of_draws())

    def digests_of_draws(self) -> tuple[list[str], list[str]]:
        """Hash each tier and each upgrade by its cards' codes, which is the slow part of `odds_digest`."""
        codes = [card.code for card in self.cards]
        tiers = [
            digest_of([tier.unique, sorted(zip((codes[i] for i in tier.cards), tier.weights, strict=True))])
            for tier in self.tiers
        ]
        upgrades = sorted(
            digest_of(
                [each.chance, sorted((codes[i], sorted(codes[v] for v in row)) for i, *row in each.cards)]
            )
            for each in self.upgrades
        )
        return tiers, upgrades

    def odds_digest_from(self, tiers: list[str], upgrades: list[str]) -> str:
        pity = [
            {**asdict(rule), "tiers": None, "indexes": [tiers[i] for i in rule.indexes]} for rule in self.pity
        ]
        maxima = {card.code: card.max_copies for card in self.cards} if self.protect_duplicates else {}
        if isinstance(self.plan, LayoutPlan):
            layouts = sorted(_shape(layout, tiers) for layout in self.plan.layouts)
            return digest_of([layouts, pity, maxima, *upgrades])
        return digest_of([asdict(self.plan), tiers, pity, maxima, *upgrades])

    def outcomes(self, card: int) -> dict[int, float]:
        """Return what a card drawn from a tier can be dealt as, itself included, with the chance of each."""
        outcomes, left = {}, HUNDRED_PERCENT
        for upgrade in self.upgrades:
            if variants := upgrade.variants.get(card):
                outcomes.update(dict.fromkeys(variants, upgrade.chance / (HUNDRED_PERCENT * len(variants))))
                left -= upgrade.chance
        return {card: left / HUNDRED_PERCENT, **outcomes} if left else outcomes

    @cached_property
    def upgrade_totals(self) -> list[int]:
        return list(accumulate(upgrade.chance for upgrade in self.upgrades))

    def boosted_plan(self, boosts: tuple[bool, ...]) -> Plan:
        """Return the plan under the boosts of those pity rules that are flagged."""
        if boosts not in self._boosted_plans:
            self._boosted_plans[boosts] = reduce(boost, compress(self.pity, boosts), self.plan)
        return self._boosted_plans[boosts]

    @cached_property
    def _boosted_plans(self) -> dict[tuple[bool, ...], Plan]:
        return {}

    @cached_property
    def maxima(self) -> list[list[tuple[int, str, int]]]:
        """List, for each tier, the place, code and maximum copies of every card that has a maximum."""
        tiers = (enumerate(self.cards[card] for card in tier.cards) for tier in self.tiers)
        return [[(n, c.code, c.max_copies) for n, c in cards if c.max_copies is not None] for cards in tiers]

    @cached_property
    def min_size(self) -> int:
        return min(self.plan.sizes)

    @cached_property
    def max_size(self) -> int:
        return max(self.plan.sizes)

    @cached_property
    def codes(self) -> tuple[str, ...]:
        """List every card that the pack can deal, in the game's order."""
        return tuple(card.code for card in self.cards)


def _shape(layout: Layout, tiers: list[str]) -> str:
    def weights(roll: Roll | None) -> Iterable[tuple[str, int]]:
        return sorted(zip((tiers[i] for i in roll.tiers), roll.weights, strict=True)) if roll else []

    slots = sorted((each.least, each.most, weights(each.roll)) for each in layout.slots)
    return digest_of([layout.weight, layout.size, slots, weights(layout.rest)])


_JSON = TypeAdapter(Recipe)
