"""Forge edition files: [metadata], sections of cards, print sheets and booster slots."""

import re
from collections import Counter

from cardfiles import limits
from cardfiles.cardlist import CardList
from cardfiles.products.forge_boosters import Edition, read_boosters
from cardfiles.words import counted, folded, one_line, quoted, some

_SECTION = re.compile(r"\[([^\[\]]+)\]")
_CARD = re.compile(r"(?:(\S{0,20}\d\S{0,20}|[^\sCURMSL]|\S{2,8}) )?([CURMSLTP]) ([^@$]+)(?:@([^$]*))?(\$.*)?")
_SHEET_LINE = re.compile(r"(?:(\d{1,9}) )?([^|]+)(?:\|([^|]*))?(?:\|([^|]*))?.*")
_LONGEST_LINE = 2000
_RARITIES = ["T", "L", "C", "U", "R", "M", "S", "P"]
Lines = list[tuple[int, str]]


def is_edition(lines: list[str]) -> bool:
    return any(line.strip().lower() == "[metadata]" for line in lines[:200])


def read_edition(lines: list[str], into: CardList) -> None:
    into.formats.append("Forge edition")
    into.rarity_order = _RARITIES
    sections = _sections(lines)
    metadata = {key.lower(): (key, value) for key, value in _settings(sections.pop("metadata"))}
    edition = Edition(metadata)
    sheets = {}
    for name, section in sections.items():
        if name in ("tokens", "other") or name.endswith("types"):
            into.assumed.append(
                f"Left out [{name}]: {counted(len(section), 'line')} of Forge's own scripts or types."
            )
        elif section and all("=" in line for _, line in section):
            edition.slots[name] = _settings(section)
        elif name == "cards" or 2 * sum(
            "|" not in line and bool(_CARD.fullmatch(line)) for _, line in section
        ) > len(section):
            edition.sheets[name] = _read_cards(name, section, edition, into)
        else:
            sheets[name] = section
    edition.cards = into.all_cards()
    printings: dict[tuple[str, str], list[str]] = {}
    for code, card in edition.cards.items():
        printings.setdefault((folded(card["name"]), folded(card.get("set") or "")), []).append(code)
    for name, section in sheets.items():
        edition.sheets[name] = _read_sheet(name, section, edition, printings, into)
    read_boosters(edition, into)


def _sections(lines: list[str]) -> dict[str, Lines]:
    sections: dict[str, Lines] = {"metadata": []}
    section: Lines = []
    for number, raw in enumerate(lines, 1):
        limits.at_most(len(raw), _LONGEST_LINE, f"characters in line {number}")
        line = one_line(raw)
        if header := _SECTION.fullmatch(line):
            section = sections.setdefault(folded(header[1]), [])
            limits.at_most(len(sections), limits.ARCHIVE_FILES, "sections")
        elif line and not line.startswith(("#", ";")):
            section.append((number, line))
            limits.at_most(len(section), limits.ROWS, "rows")
    return sections


def _settings(section: Lines) -> list[tuple[str, str]]:
    pairs = (line.partition("=") for _, line in section)
    return [(key.strip(), value.strip()) for key, _, value in pairs]


def _read_cards(name: str, section: Lines, edition: Edition, into: CardList) -> Counter[str]:
    """Read lines of `[number] letter name [@artist]`. One that repeats has more places on the sheet."""
    copies: Counter[str] = Counter()
    for number, line in section:
        match = _CARD.fullmatch(line)
        if not match:
            into.skip(f"Line {number}", "it is not of the form “number rarity name”")
            continue
        values = {
            "set": edition.code,
            "number": match[1],
            "rarity": match[2],
            "name": match[3],
            "artist": match[4],
        }
        values["style"] = None if name == "cards" else name
        if code := into.add(f"Line {number}", {key: value for key, value in values.items() if value}):
            copies[code] += 1
            edition.letters[code] = match[2]
    edition.everything.update(copies)
    return copies


def _read_sheet(
    name: str, section: Lines, edition: Edition, printings: dict[tuple[str, str], list[str]], into: CardList
) -> Counter[str]:
    """Read a print sheet's lines: `[count] name|SET|art index`, or `|[collector number]`."""
    copies: Counter[str] = Counter()
    missing = []
    for _, line in section:
        match = _SHEET_LINE.fullmatch(line)
        codes = (
            printings.get((folded(match[2].rstrip("+ ")), folded(match[3] or edition.code)), [])
            if match
            else []
        )
        art = (match and match[4]) or ""
        if art.startswith("["):
            codes = [code for code in codes if edition.cards[code].get("number") == art.strip("[]")]
        elif art.isdecimal() and len(art) < 5:
            codes = codes[int(art) - 1 : int(art)] or codes
        if match and codes:
            copies[codes[0]] += int(match[1] or 1)
        else:
            missing.append(quoted(line))
    if missing:
        into.unsupported.append(
            f"The sheet {quoted(name)} lists cards in neither the file nor the game, which were left out: "
            f"{some(missing, 3)}. Import their editions, then this file again."
        )
    return +copies
