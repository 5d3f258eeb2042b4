"""Cockatrice card databases and OCTGN sets."""

import math
import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Any
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from boosters.limits import LAYOUTS
from cardfiles import limits
from cardfiles.cardlist import CardList
from cardfiles.errors import UnreadableFile
from cardfiles.options import Options
from cardfiles.products.packs import Layout, Sheet, Slot, only, put_booster, weighted_layouts, with_choices
from cardfiles.products.values import as_count, as_number
from cardfiles.tables.records import table_from
from cardfiles.tables.table import read_table
from cardfiles.words import bare, folded, quoted

_ROOT = r"<(?:cockatrice_carddatabase|set)[\s>]"
_OTHER_XML = (
    "This is a web page, or XML other than a Cockatrice card database or an OCTGN set. "
    "Export the card list as CSV, xlsx or JSON."
)
Record = dict[str, Any]


def lists_cards(data: bytes) -> bool:
    return bool(re.search(_ROOT.encode(), data[:5000]))


def read_xml(text: str, options: Options, into: CardList) -> None:
    if not re.search(_ROOT, text):
        raise UnreadableFile(_OTHER_XML)
    limits.at_most(text.count("<"), limits.VALUES, "XML tags")
    try:
        root = fromstring(text.lstrip())
    except ParseError as error:
        line = error.position[0] + text[: len(text) - len(text.lstrip())].count("\n")
        raise UnreadableFile(f"Line {line}: the XML is not valid ({str(error).partition(':')[0]}).") from None
    except DefusedXmlException:
        raise UnreadableFile("The XML declares entities of its own, which are not read.") from None
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    if root.tag == "cockatrice_carddatabase":
        into.formats.append("Cockatrice card database")
        _read(_cockatrice_records(root, into), options, into)
    elif root.tag == "set":
        into.formats.append("OCTGN set")
        records = [_octgn_record(root, card) for card in root.iterfind("cards/card")]
        cards = _read(records, options, into)
        for pack in root.iterfind("packaging/pack"):
            _add_octgn_pack(pack, cards, root.get("name", ""), into)
    else:
        raise UnreadableFile(_OTHER_XML)


def _read(records: list[Record], options: Options, into: CardList) -> dict[str, Record]:
    """Read the records as a table's rows, and return those that made a card, by code."""
    start = len(into.rows)
    read_table(table_from(((record, {}) for record in records), "Card"), options, into)
    return {row.code: record for row, record in zip(into.rows[start:], records, strict=True) if row.code}


def _text(element: Element) -> str:
    return "".join(element.itertext()).strip()


def _cockatrice_records(root: Element, into: CardList) -> list[Record]:
    """List a record for each printing. A back face is a card of its own there, and joins its front here."""
    records = [record for card in root.iterfind("cards/card") for record in _printings(card)]
    fronts = {(r.get("set"), r.get("num")): r for r in records if r.get("side") == "front" and r.get("num")}
    kept = []
    for record in records:
        front = fronts.get((record.get("set"), record.get("num")))
        if record.get("side") != "back" or not front:
            kept.append(record)
            continue
        front |= {"back face": record.get("name"), "back text": record.get("text")}
        front["back image"] = record.get("picurl")
        into.note("A back face was joined to its front", quoted(record.get("name")))
    return kept


def _printings(card: Element) -> Iterator[Record]:
    record: Record = {}
    for part in (*card, *card.iterfind("prop/*")):
        if part.tag in ("related", "reverse-related", "color"):
            record.setdefault(part.tag, []).append(_text(part))
        elif part.tag not in ("set", "prop"):
            record[part.tag] = _text(part)
    if record.pop("token", "") in ("1", "true"):
        record["kind"] = "token"
    if power := re.match(r"(\d+)/", record.get("pt", "")):
        record["power"] = power[1]
    for printing in card.findall("set") or [Element("set")]:
        # Both halves of a split card can have one uuid, so it cannot be the code.
        own = {"printing uuid" if key == "uuid" else key.lower(): value for key, value in printing.items()}
        yield record | {"set": _text(printing)} | own


def _octgn_record(root: Element, card: Element) -> Record:
    record: Record = {"name": card.get("name"), "id": card.get("id"), "set": root.get("name")}
    for name, value in _properties(card).items():
        record[f"{name} property" if bare(name) in ("name", "id", "set") else name] = value
    if alternates := card.findall("alternate"):
        record["alternates"] = [{"name": face.get("name"), **_properties(face)} for face in alternates]
    return record


def _properties(card: Element) -> dict[str, str]:
    return {each.get("name", ""): each.get("value") or _text(each) for each in card.iterfind("property")}


def _add_octgn_pack(pack: Element, cards: dict[str, Record], product: str, into: CardList) -> None:
    """Add a pack of <pick> slots, and of <options> that each choose one group of picks."""
    name = pack.get("name") or "Booster"
    where = f"The pack {quoted(name)}"
    if pack.find("include") is not None or any(pick.get("qty") == "unlimited" for pick in pack.iter("pick")):
        into.unsupported.append(f"{where} was left out: it has unlimited cards, or cards of other sets.")
        return
    sheets: dict[str, Sheet] = {}

    def slots(parent: Element) -> list[Slot]:
        found = []
        for pick in parent.iterfind("pick"):
            wanted = {e.get("key", ""): e.get("value", "") for e in (pick, *pick) if e.get("key")}
            sheet = ", ".join(wanted.values())[:200] or "Any"
            if sheet not in sheets:
                limits.at_most(len(sheets), limits.PACKS, "kinds of pick in one pack")
                sheets[sheet] = Sheet({code: 1 for code, card in cards.items() if _fits(card, wanted)})
            found.append(only(sheet, as_count(pick.get("qty", "1"), f"{where}: a quantity")))
        return found

    choices = [[Layout(Decimal(1), slots(pack))]]
    for group in pack.iterfind("options"):
        chances = [(as_number(o.get("probability"), f"{where}: a probability"), o) for o in group]
        choices.append([Layout(chance, slots(option)) for chance, option in chances])
    if math.prod(map(len, filter(None, choices))) > LAYOUTS:
        into.unsupported.append(f"{where} was left out: its options combine in more than {LAYOUTS:,} ways.")
        return
    put_booster(into, name, sheets, weighted_layouts(with_choices(Decimal(1), choices)), product)


def _fits(card: Record, wanted: dict[str, str]) -> bool:
    values = {bare(key): folded(str(value)) for key, value in card.items()}
    return all(values.get(bare(key)) == folded(value) for key, value in wanted.items())
