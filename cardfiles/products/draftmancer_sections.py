"""Splits a Draftmancer custom card list into its settings, custom cards, layouts and sheets."""

import re
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from cardfiles import limits
from cardfiles.errors import UnreadableFile
from cardfiles.loose_json import parse_json
from cardfiles.products.values import as_list, as_object
from cardfiles.words import one_line, quoted

_LONGEST_LINE = 1000
_HEADER = re.compile(r"\[([^\[\]{}\"]++)(\{.*\})?\s*\]?")
_SIZED = re.compile(r"(.*)\(\s*(\d{1,9})\s*\)")
_LAYOUT = re.compile(r"-(.+)\((\d{1,9})\)")
_COUNT = re.compile(r"(\d{1,9})x?\s+(.+)")
_FOIL = re.compile(r"\s(?:\+F|\*F\*)$")
_PRINTING = re.compile(r"\s\((\w+)\)(?:\s+([^+\s]+))?(\s+F)?$")
_MAYBEBOARD = re.compile(r"(?:#+|//)?maybeboard(?:\(\d+\))?:?")
_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?')


class CardLine(NamedTuple):
    number: int
    copies: int
    name: str
    set: str
    collector_number: str
    foil: bool


@dataclass
class SheetSection:
    # The cards that it gives each pack, where the header says so: [Common(10)].
    size: int | None = None
    options: dict[str, Any] = field(default_factory=dict)
    lines: list[CardLine] = field(default_factory=list)


@dataclass
class Sections:
    settings: dict[str, Any] = field(default_factory=dict)
    custom_cards: list[Any] = field(default_factory=list)
    # From the older [Layouts] section, in the form that settings give them.
    layouts: dict[str, Any] = field(default_factory=dict)
    sheets: dict[str, SheetSection] = field(default_factory=dict)
    # The numbers of the card lines after "# maybeboard", where the list ends.
    maybeboard: list[int] = field(default_factory=list)


def is_comment(line: str) -> bool:
    return not line or line.startswith(("#", "//"))


def is_header(line: str) -> bool:
    match = _HEADER.fullmatch(line[:_LONGEST_LINE])
    return bool(match and line.endswith(("]", "}")) and any(char.isalpha() for char in match[1]))


def card_line(number: int, line: str) -> CardLine:
    """Read a line of the form `[count] name [(set) [number]] [+F]`."""
    limits.at_most(len(line), _LONGEST_LINE, f"characters in line {number}")
    line = one_line(line)
    copies, line = (int(match[1]), match[2]) if (match := _COUNT.fullmatch(line)) else (1, line)
    line, foil = _FOIL.subn("", line)
    if printing := _PRINTING.search(line):
        name = line[: printing.start()]
        return CardLine(number, copies, name, printing[1], printing[2] or "", bool(foil or printing[3]))
    return CardLine(number, copies, line, "", "", bool(foil))


def split_sections(lines: list[str]) -> Sections:
    lines = [line.strip() for line in lines]
    sections = Sections()
    sheet: SheetSection | None = None
    position = cards = 0
    while position < len(lines):
        line = lines[position]
        position += 1
        section = line.lower().replace(" ", "") if len(line) < 30 else ""
        if _MAYBEBOARD.fullmatch(section):
            sections.maybeboard = [
                n for n, rest in enumerate(lines, 1) if n > position and not is_comment(rest)
            ]
            break
        if section == "[settings]":
            settings, position = _json_block(lines, position)
            sections.settings |= as_object(settings, "[Settings]")
        elif section == "[customcards]":
            custom, position = _json_block(lines, position)
            sections.custom_cards += as_list(custom, "[CustomCards]")
        elif section == "[layouts]":
            position = _old_layouts(lines, position, sections.layouts)
        elif is_header(line):
            sheet = _start_sheet(line, position, sections)
        elif not is_comment(line):
            sheet = sheet or sections.sheets.setdefault("Cards", SheetSection())
            sheet.lines.append(card_line(position, line))
            cards += 1
            limits.at_most(cards, limits.ROWS, "rows")
    return sections


def _start_sheet(line: str, number: int, sections: Sections) -> SheetSection:
    title, brace, rest = line[1:].removesuffix("]").partition("{")
    sized = _SIZED.fullmatch(title.strip())
    sheet = sections.sheets.setdefault(one_line(sized[1] if sized else title) or "Cards", SheetSection())
    limits.at_most(len(sections.sheets), limits.ARCHIVE_FILES, "sheets")
    if sized:
        sheet.size = int(sized[2])
    if brace:
        sheet.options = as_object(parse_json(brace + rest, number), f"Line {number}: a sheet's options")
    return sheet


def _json_block(lines: list[str], start: int) -> tuple[Any, int]:
    """Return the JSON that begins after a header, and the position of the line after it."""
    depth, opened = 0, False
    for position in range(start, len(lines)):
        if not is_comment(lines[position]):
            brackets = _STRING.sub("", lines[position]).partition("//")[0]
            depth += sum(map(brackets.count, "[{")) - sum(map(brackets.count, "]}"))
            opened = True
        if opened and depth <= 0:
            block = "\n".join("" if is_comment(line) else line for line in lines[start : position + 1])
            return parse_json(block, start + 1), position + 1
    raise UnreadableFile(f"Line {start}: the JSON under {lines[start - 1]} is missing or never closed.")


def _old_layouts(lines: list[str], position: int, layouts: dict[str, Any]) -> int:
    """Read layouts written as `- Name (weight)`, then a `count Sheet` line for each slot."""
    slots: dict[str, int] | None = None
    while position < len(lines) and not lines[position].startswith("["):
        line = lines[position][:_LONGEST_LINE]
        position += 1
        if layout := _LAYOUT.fullmatch(line):
            slots = {}
            layouts[layout[1].strip()] = {"weight": int(layout[2]), "slots": slots}
        elif slots is not None and (slot := _COUNT.fullmatch(line)):
            slots[slot[2]] = int(slot[1])
        elif not is_comment(line):
            raise UnreadableFile(
                f"Line {position}: expected “- Layout (weight)” or “count Sheet”, not {quoted(line)}."
            )
    return position
