"""The game file's key for sealed and draft events."""

from typing import Annotated, Any

from pydantic import Field

from collecting.editing import Edit
from collecting.gamefile.keys import add_key
from collecting.gamefile.schema import Copies, Section
from collecting.journal.goods import Code
from collecting.models import Game
from matches.tournaments import settings


class TournamentsSection(Section):
    deck_size: Annotated[Copies, Field(le=settings.MAX_DECK_SIZE)] | None = None
    basic_cards: Annotated[list[Code], Field(max_length=settings.MAX_BASIC_CARDS)] = []
    bot_attribute: Annotated[str, Field(max_length=settings.MAX_ATTRIBUTE, pattern=r"^[^\x00]*$")] = ""


def export_rules(game: Game) -> dict[str, Any]:
    rules = settings.rules_of(game)
    keys = {
        "deck_size": rules.deck_size,
        "basic_cards": settings.basic_cards_of(game),
        "bot_attribute": rules.bot_attribute,
    }
    return {name: value for name, value in keys.items() if value}


def load_rules(edit: Edit, section: TournamentsSection) -> None:
    settings.save_rules(edit, **dict(section))


add_key("tournaments", TournamentsSection, default={}, export=export_rules, load=load_rules)
