"""The game file's keys for further currencies, and for the prices that name them."""

from typing import Any

from django.core.exceptions import ValidationError

from collecting.editing import Edit
from collecting.editing.currencies import save_currencies
from collecting.gamefile.keys import add_field, add_key
from collecting.gamefile.schema import Name, Picture, Section, Slug
from collecting.models import MAIN, Currency, Game
from guards.images import as_data_uri, from_data_uri
from guards.refusals import Invalid


class CurrencySection(Section):
    code: Slug
    name: Name
    icon: Picture = None


def export_currencies(game: Game) -> list[dict[str, Any]]:
    return [
        {"code": each.code, "name": each.name} | ({"icon": as_data_uri(each.icon)} if each.icon else {})
        for each in game.currencies.all()
    ]


def load_currencies(edit: Edit, sections: list[CurrencySection]) -> None:
    uploaded = dict(edit.game.currencies.values_list("code", "icon"))
    currencies = []
    for section in sections:
        icon: Any = "" if "icon" in section.model_fields_set else uploaded.get(section.code, "")
        try:
            icon = from_data_uri(section.icon) if section.icon else icon
        except ValidationError as error:
            raise Invalid.of_fields({"icon": error.messages}, section.code) from error
        currencies.append(Currency(code=section.code, name=section.name, icon=icon))
    save_currencies(edit, currencies)


add_key(
    "currencies",
    list[CurrencySection],
    default=[],
    export=export_currencies,
    load=load_currencies,
    early=True,
)
add_field("game", "craft_currency", Slug, default=MAIN)
add_field("packs", "currency", Slug, default=MAIN)
add_field("boxes", "currency", Slug, default=MAIN)
