"""The game file's keys for variants, and for the sizes of a deck and its sideboard."""

from typing import Annotated, Literal

from pydantic import Field

from collecting.editing.variants import link
from collecting.gamefile.keys import add_field, add_part_key
from collecting.gamefile.schema import Amount, Copies
from collecting.models import Card, Game


def export_bases(game: Game) -> dict[str, str]:
    variants = Card.with_retired.filter(game=game, variant_of__isnull=False)
    return dict(variants.values_list("code", "variant_of__code"))


add_part_key(
    "cards",
    "variant_of",
    Annotated[str | None, Field(description="Its base card's code. What it leaves out is its base's.")],
    default=None,
    export=export_bases,
    load=lambda edit, bases: link(edit.game, bases),
)
add_field("cards", "variant", str | None, default=None)
add_field("cards", "finish", Literal["none", "foil", "holographic"] | None, default=None)
add_field("cards", "max_copies", Copies | None, default=None)
add_field("cards", "refund", Amount | None, default=None)
add_field("cards", "craft_cost", Amount | None, default=None)

add_field("game", "deck_max_size", Copies | None, default=None)
add_field("game", "sideboard_size", Amount, default=0)
