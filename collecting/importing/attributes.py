"""What an import does with a card list's attributes and picture addresses."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from django.utils.translation import gettext as _

from cardfiles.cardlist import CardList
from cardfiles.pictures import is_address
from cardfiles.words import some
from collecting.attributes.editing import save_settings, stored_settings
from collecting.attributes.proposing import propose
from collecting.attributes.settings import Attribute, as_text, kind_of
from collecting.editing import Edit
from guards.refusals import Invalid

SHOW, HIDE, OMIT = CHOICES = "show", "hide", "omit"


@dataclass
class AttributeLine:
    """One of the file's attributes, and what becomes of it."""

    name: str
    label: str
    kind: str
    sample: str
    choice: str
    new: bool


def note_addresses(file: CardList) -> None:
    """Give the file's cards the addresses of their pictures, for Fetch pictures."""
    for code, pictures in file.pictures.items():
        for field, address in zip(("art_address", "back_art_address"), pictures, strict=True):
            if code in file.cards and is_address(address):
                file.cards[code][field] = address


def plan_attributes(
    file: CardList, settings: list[Attribute], known: Collection[str], chosen: Mapping[str, str]
) -> list[AttributeLine]:
    """Decide on each of the file's attributes, and take those that are left out off its cards.

    One that the game has already stays as it is, unless `chosen` says otherwise.
    """
    if wrong := [choice for choice in chosen.values() if choice not in CHOICES]:
        raise Invalid(_("For an attribute, choose show, hide or omit, not “%s”.") % wrong[0], "attribute")
    own = {name: Attribute(name) for name in known} | {each.name: each for each in settings}
    cards = [entry["attributes"] for entry in file.cards.values() if "attributes" in entry]
    lines = []
    for name in file.attribute_names:
        if values := [card[name] for card in cards if name in card]:
            attribute = own.get(name) or propose(name, values)
            choice = chosen.get(name) or (HIDE if attribute.hidden else SHOW)
            sample = " · ".join(list(dict.fromkeys(as_text(value)[:40] for value in values[:50]))[:3])
            lines.append(
                AttributeLine(name, attribute.label, kind_of(values), sample, choice, name not in own)
            )
    if unknown := {name for name, choice in chosen.items() if choice != SHOW} - set(file.attribute_names):
        file.warnings.append(_("The file has no such attribute to hide: %s.") % some(sorted(unknown)))
    omitted = {line.name for line in lines if line.choice == OMIT}
    for card in cards:
        for name in omitted & card.keys():
            del card[name]
    file.attribute_names = [name for name in file.attribute_names if name not in omitted]
    return lines


def save_attributes(edit: Edit, lines: list[AttributeLine]) -> None:
    """Store the new attributes' settings after the game's own, and what was chosen for the others."""
    before = stored_settings(edit.game)
    settings = {each.name: each for each in before}
    for line in lines:
        if line.choice == HIDE or (line.choice == SHOW and (line.new or line.name in settings)):
            was = settings.get(line.name, Attribute(line.name, line.label))
            settings[line.name] = was._replace(hidden=line.choice == HIDE)
    if list(settings.values()) != before:
        save_settings(edit, list(settings.values()))
