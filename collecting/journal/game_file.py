"""The game file's keys for further currencies, and for the prices that name them."""

from typing import Any

from collecting.editing import Edit
from collecting.editing.currencies import save_currencies
from collecting.gamefile.keys import add_field, add_key
from collecting.gamefile.schema import Name, Picture, Section, Slug
from collecting.models import MAIN, Currency, Game


class CurrencySection(Section):
    code: Slug
    name: Name
    icon: Picture = None


def export_currencies(game: Game) -> list[dict[str, Any]]:
    return [
        {"code": each.code, "name": each.name} | ({"icon": each.icon} if each.icon else {})
        for each in game.currencies.all()
    ]


def load_currencies(edit: Edit, sections: list[CurrencySection]) -> None:
    uploaded = dict(edit.game.currencies.values_list("code", "icon"))
    currencies = []
    for section in sections:
        icon = section.icon if "icon" in section.model_fields_set else uploaded.get(section.code)
        currencies.append(Currency(code=section.code, name=section.name, icon=icon or ""))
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
