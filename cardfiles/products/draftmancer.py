"""Draftmancer custom card lists: a plain cube, or sheets with settings, layouts and custom cards."""

import math
import re
from collections import Counter
from decimal import Decimal
from typing import Any

from boosters.limits import LAYOUTS, SLOT_WEIGHTS
from cardfiles import limits
from cardfiles.attributes import unread
from cardfiles.cardlist import CardList, Row
from cardfiles.errors import UnreadableFile
from cardfiles.fields import as_text
from cardfiles.pictures import picture_in
from cardfiles.products.draftmancer_sections import (
    CardLine,
    Sections,
    card_line,
    is_comment,
    is_header,
    split_sections,
)
from cardfiles.products.packs import Layout, Sheet, Slot, only, put_booster, weighted_layouts, with_choices
from cardfiles.products.values import as_count, as_list, as_number, as_object
from cardfiles.rarities import is_usual_rarity
from cardfiles.words import folded, one_line, quoted, some

_CUBE_PACK = 15
_HONOURED = {"name", "layouts", "predeterminedLayouts", "withReplacement", "duplicateProtection", "showSlots"}
_CUSTOM_KEYS = {
    "name": "name",
    "rarity": "rarity",
    "set": "set",
    "number": "collector_number",
    "type": "type",
    "text": "oracle_text",
    "flavour": "flavor_text",
    "artist": "artist",
    "power": "power",
}
_CUSTOM_READ = {*_CUSTOM_KEYS.values(), "subtypes"}
# Markup, settings and sentences.
_NOT_A_NAME = re.compile(
    r"^[<{%]|^[\w -]{1,40}(:\s*$|\s*=)|^[a-z_]+: |[\x00-\x08\t;]|^.{150}"
    r"|^[-*] |:\S|[a-z]{3}\.$|(?: [a-z]++){5}"
)


def has_sections(lines: list[str]) -> bool:
    first = next((line for line in map(str.strip, lines) if not is_comment(line)), "")
    return is_header(first)


def is_cube(lines: list[str], could_be_table: bool) -> bool:
    """Say whether these are card lines: counted, as in "4 Ash Owl", or enough bare names to fill a pack."""
    top = [line for line in map(str.strip, lines[:500]) if not is_comment(line)]
    if not top or 10 * sum(bool(_NOT_A_NAME.search(line)) for line in top) > len(top):
        return False
    if any(line.strip().lower() in ("# mainboard", "# maybeboard") for line in lines) and not could_be_table:
        return True
    marked = sum(card_line(0, line[:200]).name != one_line(line[:200]) for line in top)
    return marked > 0.9 * len(top) or (
        not could_be_table and (len(top) >= _CUBE_PACK or marked > len(top) / 2)
    )


def read_draftmancer(lines: list[str], into: CardList) -> None:
    into.formats.append("Draftmancer custom card list")
    sections = split_sections(lines)
    custom = _read_custom_cards(sections.custom_cards, into)
    settings = sections.settings
    sheets = {}
    for name, section in sections.sheets.items():
        copies: Counter[str] = Counter()
        rarity = name.partition("##")[0] if len(sections.sheets) > 1 or is_usual_rarity(name) else ""
        for line in section.lines:
            if code := _read_line(line, rarity, custom, into):
                copies[code] += line.copies
        one_of_each = not settings.get("withReplacement") and max(copies.values(), default=0) == 1
        sheets[name] = Sheet(+copies, unique=bool(settings.get("duplicateProtection", True) or one_of_each))
    for number in sections.maybeboard:
        into.skip(f"Line {number}", "it is on the maybeboard")
    if len(sheets) > 1:
        into.assumed.append(
            "A card with no rarity of its own takes the name of the first sheet that lists it."
        )
    if sheets:
        _add_packs(sections, sheets, into)
        _report(sections, into)


def _read_custom_cards(entries: list[Any], into: CardList) -> dict[tuple[str, ...], str]:
    """Add the custom cards, and return their codes by name, by name and set, and by name, set and number."""
    codes: dict[tuple[str, ...], str] = {}
    firsts: dict[str, dict[str, Any]] = {}
    for number, entry in enumerate(entries, 1):
        place = f"Custom card {number}"
        name = folded(as_text(as_object(entry, place).get("name")))
        # A later printing gives only what differs from the first.
        card = firsts.setdefault(name, entry) | entry
        values = {field: card.get(key) for field, key in _CUSTOM_KEYS.items()}
        values["type"] = " — ".join(
            filter(None, [as_text(card.get("type")), as_text(card.get("subtypes")).replace(",", "")])
        )
        values["cost"] = _mana_value(as_text(card.get("mana_cost")))
        values["picture"], values["back_picture"] = (
            picture_in(entry) or picture_in(card),
            picture_in(card.get("back")),
        )
        if code := into.add(place, values, unread(card, _CUSTOM_READ)):
            key = (name, folded(as_text(card.get("set"))), folded(as_text(card.get("collector_number"))))
            for length in (1, 2, 3):
                codes.setdefault(key[:length], code)
        if "draft_effects" in entry:
            into.note("A custom card's draft_effects do nothing here", place)
    return codes


def _mana_value(cost: str) -> int | None:
    symbols = re.findall(r"\{([^{}]*)\}|(\d{1,3}|[A-Za-z])", cost[:200])
    amounts = ((braced or plain).partition("/")[0].upper() for braced, plain in symbols)
    return sum(int(a) if a.isdecimal() else a not in ("X", "Y", "Z") for a in amounts) if symbols else None


def _read_line(line: CardLine, rarity: str, custom: dict[tuple[str, ...], str], into: CardList) -> str | None:
    place = f"Line {line.number}"
    if line.foil:
        into.note("The list asks for a foil, and the ordinary card is dealt", place)
    printing = tuple(folded(part) for part in (line.name, line.set, line.collector_number) if part)
    whole = (folded(f"{line.name} ({line.set}) {line.collector_number}"),)
    if code := custom.get(printing) or custom.get(whole):
        card = into.cards[code]
        if rarity and "rarity" not in card:
            card["rarity"] = into.spelling(rarity)
        into.record(
            Row(into.source + place, "merged", code, card.get("rarity", ""), "it lists a custom card")
        )
        return code
    given = {"name": line.name, "set": line.set, "number": line.collector_number}
    code = into.add(place, {key: value for key, value in given.items() if value})
    if code and rarity:
        rarity = into.spelling(rarity)
        into.rows[-1] = into.rows[-1]._replace(rarity=rarity)
        # A sheet's name is only a stand-in: a rarity that the game has for the card is better.
        if code not in into.known.cards:
            into.cards[code].setdefault("rarity", rarity)
    return code


def _add_packs(sections: Sections, sheets: dict[str, Sheet], into: CardList) -> None:
    name = one_line(as_text(sections.settings.get("name"))) or "Booster"
    layouts = {
        key: _layout(key, as_object(layout, f"The layout {quoted(key)}"), sheets, into)
        for key, layout in _declared_layouts(sections, into).items()
    }
    used = {sheet for layout in layouts.values() for slot in layout.slots for sheet in slot.sheets}
    for unused in (sheet for sheet in sheets if sheet not in used):
        into.note("No layout uses the sheet, so the booster does not deal from it", quoted(unused))
    if sections.settings.get("duplicateProtection", True):
        _report_shared_cards(layouts, sheets, into)
    rounds = as_list(sections.settings.get("predeterminedLayouts") or [], "“predeterminedLayouts”")
    limits.at_most(len(rounds), limits.PACKS, "boosters")
    if not rounds:
        put_booster(into, name, sheets, _dealt(name, list(layouts.values()), into))
        return
    into.assumed.append(
        "Each entry of predeterminedLayouts became a pack type; players open them in any order."
    )
    for number, choice in enumerate(rounds, 1):
        if choice not in rounds[: number - 1]:
            title = choice if isinstance(choice, str) else f"{name} {number}"
            put_booster(into, title, sheets, _dealt(title, _round(choice, layouts), into), name)


def _dealt(booster: str, layouts: list[Layout], into: CardList) -> list[Layout]:
    """Make each slot pick its sheet once for all of its cards, by giving each pick a layout of its own."""
    ways = [math.prod(len(slot.sheets) for slot in layout.slots if slot.cards > 1) for layout in layouts]
    if max(ways, default=1) == 1:
        return layouts
    weights = sum(
        n * sum(len(slot.sheets) for slot in layout.slots) for n, layout in zip(ways, layouts, strict=True)
    )
    if sum(ways) > LAYOUTS or weights > SLOT_WEIGHTS:
        into.unsupported.append(
            f"The slots of {quoted(booster)} can pick their sheets in too many ways. Here each card of a "
            "slot picks its own sheet, where Draftmancer picks one for the whole slot."
        )
        return layouts
    shares = []
    for layout in layouts:
        choices = [
            [Layout(weight, [only(sheet, slot.cards)]) for sheet, weight in slot.sheets.items()]
            if slot.cards > 1
            else [Layout(Decimal(1), [slot])]
            for slot in layout.slots
        ]
        shares += with_choices(layout.weight, choices)
    return weighted_layouts(shares)


def _report_shared_cards(layouts: dict[str, Layout], sheets: dict[str, Sheet], into: CardList) -> None:
    """Name the cards that a pack can hold twice, as two of its slots have them on different sheets."""
    shared: set[str] = set()
    work = limits.Allowance(10 * limits.VALUES, "cards in its layouts")
    for layout in layouts.values():
        seen: dict[str, set[str]] = {}
        for slot in layout.slots:
            here = [(code, name) for name in slot.sheets if slot.cards for code in sheets[name].cards]
            work.spend(len(here))
            shared.update(code for code, name in here if seen.get(code, {name}) != {name})
            for code, name in here:
                seen.setdefault(code, set()).add(name)
    if shared:
        names = some(sorted(quoted(into.cards[code]["name"]) for code in shared))
        into.unsupported.append(
            "Duplicate protection (duplicateProtection) holds within each sheet, not across sheets as in "
            f"Draftmancer. A pack can hold twice a card that is on two sheets: {names}."
        )


def _declared_layouts(sections: Sections, into: CardList) -> dict[str, Any]:
    declared = sections.settings.get("layouts") or sections.layouts
    sized = {name: sheet.size for name, sheet in sections.sheets.items() if sheet.size is not None}
    if declared and sized:
        raise UnreadableFile(
            f"The list has layouts, so {quoted(next(iter(sized)))} cannot have a size of its own."
        )
    if isinstance(declared, list):
        return {"default": {"slots": declared}}
    if declared:
        return as_object(declared, "“layouts”")
    if sized:
        return {"default": {"slots": sized}}
    if len(sections.sheets) > 1:
        into.unsupported.append(
            "The list has several sheets but no layout and no sizes, so no pack was made."
        )
        return {}
    size = sections.settings.get("cardsPerBooster", _CUBE_PACK)
    into.assumed.append(f"The list has no layout: read as a cube, with {as_text(size)} cards in a pack.")
    return {"default": {"slots": dict.fromkeys(sections.sheets, size)}}


def _layout(name: str, layout: dict[str, Any], sheets: dict[str, Sheet], into: CardList) -> Layout:
    where = f"The layout {quoted(name)}"
    listed = layout.get("slots")
    if isinstance(listed, dict):
        listed = [
            {"name": key} | (value if isinstance(value, dict) else {"count": value})
            for key, value in listed.items()
        ]
    slots = []
    for slot in as_list(listed, f"{where}: “slots”"):
        weights: dict[str, Decimal] = {}
        own = [{"name": as_object(slot, f"{where}: a slot").get("name")}]
        for option in as_list(slot.get("sheets") or own, f"{where}: “sheets”"):
            option = option if isinstance(option, dict) else {"name": option}
            sheet = one_line(as_text(option.get("name")))
            if sheet not in sheets:
                raise UnreadableFile(
                    f"{where} draws on the sheet {quoted(sheet)}, which the list does not have."
                )
            weights[sheet] = weights.get(sheet, 0) + as_number(option.get("weight", 1), f"{where}: a weight")
        if slot.get("foil"):
            into.note(
                "The list asks for a foil, and the ordinary card is dealt",
                quoted(slot.get("name")),
            )
        slots.append(Slot(as_count(slot.get("count", 1), f"{where}: a count"), weights))
    return Layout(as_number(layout.get("weight", 1), f"{where}: its weight"), slots)


def _round(choice: Any, layouts: dict[str, Layout]) -> list[Layout]:
    """Read one entry of predeterminedLayouts: a name, names, weights by name, or names with weights."""
    if isinstance(choice, dict):
        choice = [{"name": name, "weight": weight} for name, weight in choice.items()]
    chosen = []
    for option in choice if isinstance(choice, list) else [choice]:
        option = option if isinstance(option, dict) else {"name": option}
        layout = layouts.get(as_text(option.get("name")))
        if layout is None:
            raise UnreadableFile(
                f"predeterminedLayouts names {quoted(option.get('name'))}, which is not a layout."
            )
        chosen.append(
            Layout(as_number(option.get("weight", layout.weight), "A layout's weight"), layout.slots)
        )
    return chosen


def _report(sections: Sections, into: CardList) -> None:
    settings = sections.settings
    if not settings.get("withReplacement"):
        into.unsupported.append(
            "A cube runs out as packs are dealt. Here every pack draws on the whole list."
        )
    if settings.get("colorBalance", True):
        into.unsupported.append("Colours are not balanced within a pack (colorBalance).")
    if settings.get("layoutWithReplacement") is False:
        into.unsupported.append("Each pack picks its layout afresh, though layoutWithReplacement is false.")
    handled = {*_HONOURED, "colorBalance", "layoutWithReplacement", "cardsPerBooster"}
    if others := [quoted(key) for key in settings if key not in handled]:
        into.unsupported.append(f"These settings have no counterpart here: {some(others, 20)}.")
    for name, sheet in sections.sheets.items():
        if (collation := sheet.options.get("collation", "random")) != "random":
            into.unsupported.append(
                f"The sheet {quoted(name)} is dealt at random, not by {quoted(collation)} collation."
            )
