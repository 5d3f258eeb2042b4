"""A pack's contents as its creator writes them: the pack keys of the game file.

These models check shape. Whatever needs the game's cards, or arithmetic, is checked by compiling.
"""

from dataclasses import dataclass
from decimal import Decimal
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from boosters import limits
from boosters.attributes import readings
from boosters.renaming import rename_rarity
from boosters.scalars import Chance, Colour, Count, DryPacks, Factor, Packs, Percent, Size, Text, Weight

Mode = Literal["chance", "fixed", "tiers", "rules", "layouts"]
Names = Annotated[list[Text], Field(min_length=1, max_length=limits.TIERS)]


def _condition(text: str) -> str:
    readings(text)
    return text


Condition = Annotated[Text, AfterValidator(_condition), Field(description="NAME:VALUE, or NAME:2..4.")]


class Part(BaseModel):
    model_config = ConfigDict(extra="forbid", serialize_by_alias=True)

    def _given(self, *keys: str) -> list[str]:
        return [key for key in keys if getattr(self, key) is not None]

    def _at_most_one(self, *keys: str) -> None:
        if len(given := self._given(*keys)) > 1:
            raise ValueError(f"It has {' and '.join(given)}; keep only one of them.")

    def _exactly_one(self, *keys: str) -> None:
        self._at_most_one(*keys)
        if not self._given(*keys):
            raise ValueError(f"It needs one of: {', '.join(keys)}.")

    def _together(self, *keys: str) -> None:
        if len(self._given(*keys)) == 1:
            raise ValueError(f"{' and '.join(keys)} go together; give both or neither.")


class Pool(Part):
    """The cards that a pack draws on: a hand-picked list, or those of one set, an attribute or both."""

    cards: Annotated[list[Text], Field(max_length=limits.POOL_CARDS)] | None = None
    set: Text | None = None
    attribute: Condition | None = None

    @model_validator(mode="after")
    def _check(self) -> Self:
        self._at_most_one("cards", "attribute")
        if self.attribute is None:
            self._exactly_one("cards", "set")
        self._at_most_one("cards", "set")
        return self


class Entry(Part):
    """One choice in a tier: a card, a deck, or the pool's cards of some rarities, an attribute or both."""

    card: Text | None = None
    deck: Text | None = None
    rarity: Text | Names | None = None
    attribute: Condition | None = None
    weight: Weight = Decimal(1)

    @model_validator(mode="after")
    def _check(self) -> Self:
        self._at_most_one("card", "deck", "attribute")
        self._at_most_one("card", "deck", "rarity")
        if self.attribute is None:
            self._exactly_one("card", "deck", "rarity")
        return self

    @property
    def rarities(self) -> list[str]:
        return [self.rarity] if isinstance(self.rarity, str) else self.rarity or []


class Tier(Part):
    """A named group of cards, and how many of a pack's slots it fills."""

    name: Text
    colour: Colour | None = None
    always: Count | None = None
    between: Annotated[list[Count], Field(min_length=2, max_length=2)] | None = None
    percent: Percent | None = None
    unique: bool = False
    entries: Annotated[list[Entry], Field(max_length=limits.ENTRIES_PER_TIER)] = []

    @model_validator(mode="after")
    def _check(self) -> Self:
        self._at_most_one("always", "between", "percent")
        if self.between and self.between[0] > self.between[1]:
            raise ValueError(f"between runs from {self.between[0]} down to {self.between[1]}; swap them.")
        return self

    @property
    def span(self) -> tuple[int, int] | None:
        """Return the fewest and most slots that it is guaranteed, or None if it is rolled."""
        if self.between:
            return self.between[0], self.between[1]
        return None if self.always is None else (self.always, self.always)


class Rule(Part):
    """A cap and a chance for the pool's cards of one rarity or style."""

    name: Text | None = None
    rarity: Text | None = None
    style: Text | None = None
    max: Count | None = None
    chance: Chance
    gate: bool = False

    @model_validator(mode="after")
    def _check(self) -> Self:
        self._exactly_one("rarity", "style")
        if self.gate and self.chance > 100:
            raise ValueError(f"A gated rule's chance is a percentage, so {self.chance} is too large.")
        return self

    @property
    def tier_name(self) -> str:
        return self.name or self.rarity or self.style or ""


class Guarantee(Part):
    """Cards dealt first, from the listed rules."""

    count: Count
    from_: Names = Field(alias="from")


class Slot(Part):
    """Some cards of a layout: all from one tier, or each rolled by weight."""

    count: Size = 1
    tier: Text | None = None
    weights: Annotated[dict[Text, Weight], Field(min_length=1, max_length=limits.TIERS)] | None = None

    @model_validator(mode="after")
    def _check(self) -> Self:
        self._exactly_one("tier", "weights")
        return self


class Layout(Part):
    """One way in which a pack can be laid out."""

    weight: Weight = Decimal(1)
    slots: Annotated[list[Slot], Field(min_length=1, max_length=limits.SLOTS_PER_LAYOUT)]


class Pity(Part):
    """Better chances for a player who has gone some packs without a card of these tiers."""

    tiers: Names
    within: Packs | None = None
    first_within: Packs | None = None
    soft_from: Packs | None = None
    soft_step: Percent | None = None
    boost_after: DryPacks | None = None
    boost: Factor | None = None

    @model_validator(mode="after")
    def _check(self) -> Self:
        self._together("soft_from", "soft_step")
        self._together("boost_after", "boost")
        if not self._given("within", "first_within", "soft_from", "boost"):
            raise ValueError("It does nothing: give within, first_within, soft_from or boost_after.")
        return self


@dataclass(frozen=True)
class References:
    cards: frozenset[str]
    decks: frozenset[str]
    rarities: frozenset[str]


class Composition(Part):
    """What a pack deals. With none of fixed, tiers, rules and layouts, it rolls the game's percentages."""

    size: Size | None = None
    pool: Pool | None = None
    fixed: Annotated[dict[Text, Count], Field(max_length=limits.TIERS)] | None = None
    tiers: Annotated[list[Tier], Field(max_length=limits.TIERS)] | None = None
    rules: Annotated[list[Rule], Field(max_length=limits.RULES)] | None = None
    guaranteed: Guarantee | None = None
    auto_percent: Percent | None = None
    layouts: Annotated[list[Layout], Field(max_length=limits.LAYOUTS)] | None = None
    pity: Annotated[list[Pity], Field(max_length=limits.PITY_RULES)] = []
    protect_duplicates: bool = False
    variants: Annotated[dict[Text, Percent], Field(max_length=limits.UPGRADES)] = {}

    @model_validator(mode="after")
    def _check_mode(self) -> Self:
        self._at_most_one("fixed", "tiers", "rules")
        self._at_most_one("fixed", "layouts", "rules")
        if self.rules is None and (stray := self._given("guaranteed", "auto_percent")):
            raise ValueError(f"{stray[0]} works only together with rules.")
        return self

    @property
    def mode(self) -> Mode:
        modes: tuple[Mode, ...] = ("layouts", "rules", "tiers", "fixed")
        return next((mode for mode in modes if getattr(self, mode) is not None), "chance")

    def stored(self) -> dict[str, Any]:
        """Return the pack keys alone, safe for JSON, with defaults left out."""
        return self.model_dump(mode="json", exclude_defaults=True, include=set(Composition.model_fields))

    def with_rarity_renamed(self, old: str, new: str) -> Self:
        """Follow a rarity's renaming, or its merging into another that the pack may already name."""
        renamed = Composition.model_validate(rename_rarity(self.stored(), old, new))
        return self.model_copy(update=dict(renamed))

    def references(self) -> References:
        entries = [entry for tier in self.tiers or () for entry in tier.entries]
        rarities = {*(self.fixed or ()), *(name for entry in entries for name in entry.rarities)}
        rarities.update(rule.rarity for rule in self.rules or () if rule.rarity)
        if self.mode in ("chance", "fixed"):
            rarities.update(name for rule in self.pity for name in rule.tiers)
        picked = (self.pool and self.pool.cards) or []
        return References(
            cards=frozenset([*picked, *(entry.card for entry in entries if entry.card)]),
            decks=frozenset(entry.deck for entry in entries if entry.deck),
            rarities=frozenset(rarities),
        )
