"""The game file's keys for offers, the welcome gift, the time zone, and the terms of packs and boxes."""

from typing import Annotated

from pydantic import AwareDatetime, Field

from collecting.editing.goods_parts import MAX_PARTS, export_parts, load_parts
from collecting.gamefile.keys import Place, add_field, add_key
from collecting.gamefile.schema import Amount, Copies, Name, Section, Slug
from collecting.journal.goods import Goods
from collecting.journal.stored import still_there
from collecting.models import MAIN
from collecting.models.sales import TERMS, Limit
from shop.offers.models import Offer
from shop.offers.welcome import set_welcome

Broken = Annotated[bool, Field(description="Import it even if it names what the game lacks, to be mended.")]


class OfferSection(Section):
    slug: Slug
    name: Name
    description: str | None = None
    cost: Amount
    currency: Slug = MAIN
    old_cost: Amount | None = None
    goods: Goods
    starts_at: AwareDatetime | None = None
    ends_at: AwareDatetime | None = None
    limit: Limit | None = None
    stock: Copies | None = None
    broken: Broken = False


add_field("game", "time_zone", str | None, default=None)
add_key("welcome", Goods, default={}, export=lambda game: still_there(game, game.welcome), load=set_welcome)
add_key(
    "offers",
    Annotated[list[OfferSection], Field(max_length=MAX_PARTS)],
    default=[],
    export=lambda game: export_parts(game.offers.all(), OfferSection),
    load=lambda edit, sections: load_parts(edit, Offer, sections),
)
_sold: tuple[Place, ...] = ("packs", "boxes")
for _place in _sold:
    for _term in TERMS:
        add_field(_place, _term, OfferSection.__annotations__[_term], default=None)
