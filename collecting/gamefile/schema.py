"""The game file's shape, which is also its published JSON Schema. The models' own checks follow on import."""

import re
from decimal import Decimal
from functools import cache
from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StrictBool,
    StrictFloat,
    StrictInt,
    StrictStr,
    create_model,
    model_validator,
)

from boosters.composition import Composition
from boosters.scalars import Percent
from collecting.gamefile.inheriting import with_bases_filled_in
from collecting.gamefile.keys import Key, Part, Place, additions
from collecting.models.fields import storable_attributes
from guards import limits


def _as_typed(value: object) -> object:
    """Read JSON's numbers as YAML's are read: true is not 1, and 1e999999999 is not spelt out."""
    return str(value) if isinstance(value, bool | Decimal) else value


def _slug(text: str) -> str:
    if not re.fullmatch(r"[-a-zA-Z0-9_]{1,60}", text):
        raise ValueError(f"“{text[:70]}” must be 1 to 60 letters, digits, hyphens or underscores.")
    return text


Whole = Annotated[int, BeforeValidator(_as_typed)]
Amount = Annotated[int, Field(ge=0, le=limits.MAX_AMOUNT), BeforeValidator(_as_typed)]
Copies = Annotated[int, Field(ge=1, le=limits.MAX_COPIES), BeforeValidator(_as_typed)]
Slug = Annotated[str, Field(description="Letters, digits, - and _."), AfterValidator(_slug)]
Name = Annotated[str, Field(min_length=1)]
Colour = Annotated[str | None, Field(description="#rrggbb")]
IS_PICTURE = object()
Picture = Annotated[
    str | None, Field(description="A PNG, JPEG or WebP: a data: URI, or a path in the archive."), IS_PICTURE
]
Attribute = StrictBool | StrictInt | StrictFloat | StrictStr
Drawing = Annotated[
    str | None, Field(description="Subject, scene and palette of the art drawn in its place.")
]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)


class Rewards(Section):
    win_vs_ai: Amount = 3
    win_vs_players: Amount = 5
    lose_vs_ai: Amount = 1
    lose_vs_players: Amount = 1


class RaritySection(Section):
    name: Name
    percent: Percent
    colour: Colour = None
    applies_to: Literal["border", "card"] = "border"
    sheen: bool = False
    finish: Literal["none", "foil", "holographic"] = "none"
    fill_transparent: bool = False
    reveal: Literal["normal", "special", "epic"] = "normal"
    max_copies: Copies | None = None
    refund: Amount = 0
    craft_cost: Amount | None = None


def _variants_need_only_a_code(card: dict[str, Any]) -> None:
    card.update(required=["code"], anyOf=[{"required": ["name", "rarity"]}, {"required": ["variant_of"]}])


class CardSection(Section):
    model_config = ConfigDict(json_schema_extra=_variants_need_only_a_code)

    code: Name
    name: Name
    rarity: Name
    set: str | None = None
    number: str | None = None
    style: str | None = None
    kind: Literal["card", "token"] = "card"
    type: str | None = None
    cost: Whole | None = None
    power: Whole | None = None
    ability: str | None = None
    text: str | None = None
    flavour: str | None = None
    artist: str | None = None
    attributes: Annotated[dict[str, Attribute | list[Attribute]], BeforeValidator(storable_attributes)] = {}
    drawing: Drawing = None
    art: Picture = None


class DeckSection(Section):
    code: Name
    name: Name
    cards: dict[str, Whole] = {}


class Listing(Section):
    slug: Slug
    name: Name
    cost: Amount | None = None


class Wrapper(Listing):
    description: str | None = None
    colour: Colour = None
    drawing: Drawing = None
    art: Picture = None


class PackSection(Composition, Wrapper):
    broken: Annotated[bool, Field(description="Import it even if it cannot be dealt, to be mended.")] = False


class BoxSection(Listing):
    pack: Slug
    count: Annotated[int, Field(ge=1, le=limits.MAX_PACKS_IN_BOX), BeforeValidator(_as_typed)]


class GameFile(Section):
    """A whole game: its economy, cards and packs."""

    format: Annotated[int, Field(ge=1, le=1), BeforeValidator(_as_typed)]
    slug: Slug
    name: Name
    description: str | None = None
    published: bool = False
    colour: Colour = None
    currency: Name = "gold"
    starting_balance: Amount = 0
    max_copies: Copies | None = 4
    inventory_slots: Copies | None = None
    rewards: Rewards = Rewards()
    daily_reward_cap: Amount | None = None
    deck_size: Copies = 12
    deck_max_copies: Copies = 2
    rarities: Annotated[list[RaritySection], Field(max_length=limits.MAX_RARITIES)] | None = None
    packs: Annotated[list[PackSection], Field(max_length=limits.MAX_PACK_TYPES)] | None = None
    boxes: Annotated[list[BoxSection], Field(max_length=limits.MAX_PACK_TYPES)] = []
    decks: Annotated[list[DeckSection], Field(max_length=limits.MAX_DECKS)] = []
    cards: Annotated[list[CardSection], Field(max_length=limits.MAX_CARDS)] = []
    deleted_cards: list[CardSection] = []
    currency_icon: Picture = None
    cover: Picture = None

    @model_validator(mode="before")
    @classmethod
    def _inherit(cls, document: Any) -> Any:
        return with_bases_filled_in(document)


# Each list of parts: its items' shape, the key that tells them apart, and how many there may be.
PARTS: dict[Part, tuple[type[BaseModel], str, int]] = {
    "rarities": (RaritySection, "name", limits.MAX_RARITIES),
    "packs": (PackSection, "slug", limits.MAX_PACK_TYPES),
    "boxes": (BoxSection, "slug", limits.MAX_PACK_TYPES),
    "decks": (DeckSection, "code", limits.MAX_DECKS),
    "cards": (CardSection, "code", limits.MAX_CARDS),
}


def file_shape() -> type[GameFile]:
    """Return `GameFile` with the keys that features have added."""
    return _file_shape(len(additions().keys))


@cache
def _file_shape(key_count: int) -> type[GameFile]:
    def added(place: Place) -> dict[str, Any]:
        keys: list[Key] = additions().keys[:key_count]
        return {key.name: (key.shape, key.default) for key in keys if key.place == place}

    fields = added("game")
    for part, (section, _identity, most) in PARTS.items():
        item: Any = create_model(section.__name__, __base__=section, **added(part))
        items: Any = Annotated[list[item], Field(max_length=most)]
        default = GameFile.model_fields[part].default
        fields[part] = (items | None if default is None else items, default)
    fields["deleted_cards"] = (
        fields["cards"][0],
        Field([], description="Deleted cards that a pack still names."),
    )
    return create_model("GameFile", __base__=GameFile, __doc__=GameFile.__doc__, **fields)


def json_schema() -> dict[str, Any]:
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **file_shape().model_json_schema()}


# The keys of a game file that are not fields of the game itself.
NOT_SETTINGS = ("format", "rewards", "rarities", "cards", "deleted_cards", "decks", "packs", "boxes")
