"""How a game shows each attribute. Cards, packs and files keep its name, whatever its label."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from django.utils.translation import gettext_lazy as _

from boosters.attributes import values_of

CORNERS = {
    "top-left": _("Top left"),
    "top-right": _("Top right"),
    "bottom-left": _("Bottom left"),
    "bottom-right": _("Bottom right"),
}
KINDS = {"number": _("Number"), "text": _("Text"), "list": _("List"), "boolean": _("Yes or no")}


class Attribute(NamedTuple):
    name: str
    label: str = ""
    hidden: bool = False
    corner: str = ""

    @property
    def title(self) -> str:
        return self.label or self.name

    def stored(self) -> dict[str, Any]:
        return {key: value for key, value in self._asdict().items() if value}


def in_order(stored: Iterable[Mapping[str, Any]], cards: Iterable[Mapping[str, Any]]) -> list[Attribute]:
    """List a game's attributes: those that it has settings for, then its cards' others by name."""
    listed = [Attribute(**each) for each in stored]
    others = {name for attributes in cards for name in attributes} - {each.name for each in listed}
    return listed + [Attribute(name) for name in sorted(others, key=lambda name: (name.casefold(), name))]


def without_hidden(attributes: Mapping[str, Any], stored: Iterable[Mapping[str, Any]]) -> dict[str, Any]:
    """Return the attributes of a card that players may see."""
    hidden = {each["name"] for each in stored if each.get("hidden")}
    return {name: value for name, value in attributes.items() if name not in hidden}


def kind_of(values: Iterable[Any]) -> str:
    """Name an attribute's type from its values. Numbers with a rare "X" among them are still numbers."""
    types = [type(value) for value in values]
    if list in types:
        return "list"
    if set(types) == {bool}:
        return "boolean"
    return "number" if 2 * (types.count(int) + types.count(float)) > len(types) else "text"


def as_text(value: Any) -> str:
    """Write a value for people. A list of long items gets a line for each."""
    texts = [str(_("Yes") if v is True else _("No") if v is False else v) for v in values_of(value)]
    return ("\n" if any(len(text) > 40 for text in texts) else ", ").join(texts)
