"""The game file's keys for whether there is a duel, and what counts as a played one."""

from typing import Annotated

from pydantic import Field

from collecting.gamefile.keys import add_field
from collecting.gamefile.schema import Amount, Copies
from duel.rules import TURNS

add_field("game", "duel", bool, default=True)
add_field("game", "duel_min_cards", Annotated[Amount, Field(le=12)], default=0)
add_field("game", "duel_min_turns", Annotated[Amount, Field(le=TURNS)], default=0)
add_field("game", "duel_daily_pair_limit", Copies | None, default=None)
