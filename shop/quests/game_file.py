"""The game file's key for quests."""

from typing import Annotated, Literal

from pydantic import AwareDatetime, Field

from collecting.editing.goods_parts import MAX_PARTS, export_parts, load_parts
from collecting.gamefile.keys import add_key
from collecting.gamefile.schema import Copies, Name, Section, Slug
from collecting.journal.goods import Goods
from shop.offers.game_file import Broken
from shop.quests.models import Goal, Quest


class QuestSection(Section):
    model_config = {"use_enum_values": True}

    slug: Slug
    name: Name
    description: str | None = None
    goal: Goal
    count: Copies = 1
    per: Literal["day", "week"] | None = None
    set: str | None = None
    rarity: str | None = None
    goods: Goods
    starts_at: AwareDatetime | None = None
    ends_at: AwareDatetime | None = None
    broken: Broken = False


add_key(
    "quests",
    Annotated[list[QuestSection], Field(max_length=MAX_PARTS)],
    default=[],
    export=lambda game: export_parts(game.quests.all(), QuestSection),
    load=lambda edit, sections: load_parts(edit, Quest, sections),
)
