"""The game file's `sets`."""

from typing import Any

from pydantic import AwareDatetime

from collecting.editing import Edit
from collecting.gamefile.keys import add_key, add_warnings
from collecting.gamefile.schema import Name, Picture, Section, Slug
from collecting.models import CardSet, Game
from collecting.sets.editing import codes_in, pack_ids, pack_slugs, save_sets
from collecting.sets.models import set_key
from collecting.sets.warnings import set_warnings


class SetSection(Section):
    name: Name
    symbol: str = ""
    icon: Picture = None
    draft: bool = False
    releases_at: AwareDatetime | None = None
    retired: bool = False
    spoiled: list[str] = []
    packs: list[Slug] = []


def export_sets(game: Game) -> list[dict[str, Any]]:
    sections = []
    for row in game.sets.all():
        codes = codes_in(game, row.name) if row.spoiled else set()
        values = {key: getattr(row, key) for key in SetSection.model_fields if key != "packs"}
        values["spoiled"] = [code for code in row.spoiled if code in codes]
        values["packs"] = pack_slugs(game, row.pack_ids)
        sections.append({key: value for key, value in values.items() if value})
    return sections


def load_sets(edit: Edit, sections: list[SetSection]) -> None:
    uploaded = {set_key(name): icon for name, icon in edit.game.sets.values_list("name", "icon")}
    rows = []
    for section in sections:
        icon = section.icon if "icon" in section.model_fields_set else uploaded.get(set_key(section.name))
        values = section.model_dump(exclude={"icon", "packs"})
        rows.append(CardSet(**values, icon=icon or "", pack_ids=pack_ids(edit.game, section.packs)))
    save_sets(edit, rows)


add_key("sets", list[SetSection], default=[], export=export_sets, load=load_sets)
add_warnings(lambda game: [sentence for row in game.sets.all() for sentence in set_warnings(game, row)])
