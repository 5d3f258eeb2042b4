"""The game file's key for the labels, order, corners and hiding of attributes."""

from typing import Any, Literal

from collecting.attributes.editing import KEY, save_settings, stored_settings
from collecting.attributes.settings import Attribute
from collecting.editing import Edit
from collecting.gamefile.keys import add_key
from collecting.gamefile.schema import Name, Section
from collecting.models import Game


class AttributeSection(Section):
    name: Name
    label: str | None = None
    hidden: bool = False
    corner: Literal["top-left", "top-right", "bottom-left", "bottom-right"] | None = None


def export_settings(game: Game) -> list[dict[str, Any]]:
    return [each.stored() for each in stored_settings(game)]


def load_settings(edit: Edit, sections: list[AttributeSection]) -> None:
    save_settings(edit, [Attribute(s.name, s.label or "", s.hidden, s.corner or "") for s in sections])


add_key(KEY, list[AttributeSection], default=[], export=export_settings, load=load_settings)
