"""Writes a game as a Cockatrice card database (version 4), and a deck as a .cod that names its cards.

Cockatrice knows a card by its name. A variant is one more printing of its base card, and where two base
cards share a name, the later has its code in brackets.
"""

import re
import uuid
from collections import defaultdict
from collections.abc import Iterable, Mapping
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from cardfiles.words import one_line
from collecting.attributes.settings import as_text
from collecting.display import CardFace, game_cards
from collecting.exports.addresses import card_picture_path
from collecting.models import Card, Game

NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def deck_file(game: Game, name: str, cards: Mapping[str, int], sideboard: Mapping[str, int]) -> str:
    """Write a .cod. Its cards are found once the game's card database is loaded."""
    faces, names = game_cards(game).by_code, _names(game)
    deck = Element("cockatrice_deck", version="1")
    SubElement(deck, "deckname").text = name
    SubElement(deck, "comments").text = game.name
    for zone_name, copies in (("main", cards), ("side", sideboard)):
        zone = SubElement(deck, "zone", name=zone_name) if copies else deck
        for face in sorted((faces[code] for code in copies), key=lambda face: (face.name, face.id)):
            card = SubElement(zone, "card", number=str(copies[face.code]), name=names[face.base_code])
            card.attrib.update(
                setShortName=_set_code(game, face), collectorNumber=face.number, uuid=_uuid(game, face)
            )
    return _document(deck)


def card_database(game: Game, faces: Iterable[CardFace], site: str) -> str:
    """Write these cards of the game, with the addresses of their pictures."""
    printings, sets, names = defaultdict(list), {}, _names(game)
    for face in sorted(faces, key=lambda face: bool(face.variant_of)):
        printings[face.base_code].append(face)
        sets[_set_code(game, face)] = " ".join(filter(None, [game.name, face.set, face.variant]))
    root = Element("cockatrice_carddatabase", version="4")
    listed = SubElement(root, "sets")
    for code, title in sets.items():
        _children(SubElement(listed, "set"), {"name": code, "longname": title, "settype": "Custom"})
    cards = SubElement(root, "cards")
    for code, (face, *variants) in printings.items():
        card = SubElement(cards, "card")
        _children(card, {"name": names[code], "text": face.text})
        _children(SubElement(card, "prop"), _properties(face))
        for each in (face, *variants):
            printing = SubElement(card, "set", uuid=_uuid(game, each), num=each.number)
            printing.attrib.update(rarity=each.rarity.name, picurl=site + card_picture_path(game, each))
            printing.text = _set_code(game, each)
        _children(card, {"token": "1" if face.kind == Card.Kind.TOKEN else None, "tablerow": 2})
    return _document(root)


def _properties(face: CardFace) -> dict[str, object]:
    """Return the properties that Cockatrice knows, and the card's attributes under names that XML allows."""
    own = {_tag(name): as_text(value) for name, value in face.attributes.items()}
    kind = re.split(r"\s[—–-]\s", face.type)[0].split()[-1:]
    known = {"type": face.type, "maintype": "".join(kind), "cmc": face.cost, "pt": face.power}
    return (
        {"layout": "normal", "manacost": face.cost}
        | own
        | {k: v for k, v in known.items() if v not in (None, "")}
    )


def _tag(name: str) -> str:
    return re.sub(r"^(?![a-z])|[^a-z0-9]+", "_", name.lower())


def _names(game: Game) -> dict[str, str]:
    """Give each card a name that no other base card has, by code."""
    names: dict[str, str] = {}
    taken = set()
    for face in sorted(
        game_cards(game).by_code.values(), key=lambda f: (bool(f.variant_of), f.retired, f.id)
    ):
        name = one_line(face.name)
        names[face.code] = f"{name} ({face.code})" if name.casefold() in taken else name
        taken.add(name.casefold())
    return names


def _set_code(game: Game, face: CardFace) -> str:
    """Name a printing's set, with the game's slug so that it is not taken for another game's."""
    return "-".join(re.findall(r"\w+", f"{game.slug} {face.set} {face.variant}")).upper()


def _uuid(game: Game, face: CardFace) -> str:
    return str(uuid.uuid5(uuid.NAMESPACE_URL, f"cardgame:{game.slug}/{face.code}"))


def _children(parent: Element, values: Mapping[str, object]) -> None:
    for tag, value in values.items():
        if value not in (None, ""):
            SubElement(parent, tag).text = str(value)


def _document(root: Element) -> str:
    indent(root)
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + NOT_IN_XML.sub("", tostring(root, "unicode")) + "\n"
