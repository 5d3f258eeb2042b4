"""Turns the columns that cards have no field for into attributes: numbers, texts, lists, and yes or no."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any

from cardfiles import limits
from cardfiles.fields import as_text, is_formula_error
from cardfiles.markup import without_markup
from cardfiles.words import bare, one_line, quoted, tidy

_FEW_KEYS = 8
_YES = {"true", "yes", "oui", "ja", "sí", "vrai", "wahr", "verdadero", "✓", "✔"}
_NO = {"false", "no", "non", "nein", "faux", "falsch", "falso"}
# "007" and "+1" would not read back as they were written, and a long number is an id.
_NUMBER = re.compile(r"(?=.{1,15}$)-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:E[+-]0[0-9])?")
_GROUPED = re.compile(r"-?[1-9][0-9]{0,2}(?:[,'\s][0-9]{3})+(?:\.[0-9]+)?")
_SWAP_MARKS = str.maketrans(".,", ",.")
_NO_NUMBER = {"n/a", "nan", "null"}
_LIST_ITEM = re.compile(r"(?=.{1,40}$)(?=.*[^\W\d])[^\s:.()]+(?: [^\s:.()]+){0,2}")
_ABOUT_A_COPY = re.compile(
    r"quantit|qty|count$|copies|amount|anzahl|cantidad|^nb|owned|foil|finish|condition|language|price|"
    r"binder|purchase|misprint|altered|signed|grade|location|date|added|^notes?$|^tags?$|^column\d+$|^line|^row"
)


def is_about_a_copy(name: str) -> bool:
    """Say whether a column describes a collector's copy, such as its condition, and not the card."""
    return bool(_ABOUT_A_COPY.search(bare(name)))


def spread(name: str, value: dict[Any, Any]) -> dict[str, object]:
    """Give each key of an object a name of its own, such as "stats.health"."""
    return {f"{name}.{key}": inner for key, inner in value.items() if inner is not None}


def unread(record: Mapping[str, object], read: Collection[str]) -> dict[str, object]:
    """Return a JSON record without its nulls and the keys that were read into fields."""
    return {key: value for key, value in record.items() if key not in read and value is not None}


def as_attribute_text(value: object, depth: int = 0) -> str:
    """Write any cell or JSON value as text, leaving none of it out."""
    if depth > limits.NESTING:
        return ""
    if isinstance(value, dict):
        return "; ".join(_items(value, depth))
    if isinstance(value, list):
        return ", ".join(_items(value, depth))
    return tidy(without_markup(as_text(value)))


def _items(value: dict[Any, Any] | list[Any], depth: int = 0) -> list[str]:
    if isinstance(value, list):
        return [text for item in value if (text := as_attribute_text(item, depth + 1))]
    texts = ((one_line(str(key)), as_attribute_text(item, depth + 1)) for key, item in value.items())
    return [f"{key}: {text}" for key, text in texts if text]


def typed_attributes(
    rows: Mapping[str, Mapping[str, object]], note: Callable[[str, str], None], decimal_commas: bool = False
) -> tuple[list[str], dict[str, dict[str, Any]]]:
    """Type each column from all of its values. Returns the attributes' names, and each card's by code.

    `note` hears the problem and the card's code for each value that a card cannot hold.
    """
    names: list[str] = []
    cards: dict[str, dict[str, Any]] = defaultdict(dict)
    for header, cells in _columns(rows, note).items():
        name = one_line(header)[: limits.ATTRIBUTE_NAME].strip()
        if not name or name in names:
            name = f"{name[:80]} ({len(names) + 1})".strip()
        names.append(name)
        for code, typed in zip(cells, _typed(list(cells.values()), decimal_commas), strict=True):
            if typed is None:
                continue
            if len(cards[code]) < limits.ATTRIBUTES:
                cards[code][name] = typed
            else:
                note(
                    f"A card has {limits.ATTRIBUTES} attributes at most, so later columns were left out", code
                )
        limits.at_most(len(names), 10 * limits.COLUMNS, "different keys")
    return names, cards


def _columns(
    rows: Mapping[str, Mapping[str, object]], note: Callable[[str, str], None]
) -> dict[str, dict[str, str | list[str]]]:
    """Gather each column's filled cells by card. An object with few keys makes a column of each."""
    keys: dict[str, set[str]] = defaultdict(set)
    for row in rows.values():
        for name, value in row.items():
            keys[name].update(value if isinstance(value, dict) else ())
    columns: dict[str, dict[str, str | list[str]]] = defaultdict(dict)
    for code, row in rows.items():
        for header, whole in row.items():
            cells = {header: whole}
            if isinstance(whole, dict) and len(keys[header]) <= _FEW_KEYS:
                cells = spread(header, whole)
            for name, value in cells.items():
                if is_formula_error(value):
                    note(f"{quoted(name)} is a formula's error, and was not read", code)
                    continue
                for number, part in enumerate(_parts(value), 1):
                    columns[name if number == 1 else f"{name[:80]} (part {number})"][code] = part
    return columns


def _parts(value: object) -> Sequence[str | list[str]]:
    """Return a value as a text or list, in several parts if one attribute cannot hold it; none if empty."""
    most = limits.ATTRIBUTE_TEXT
    texts = _items(value) if isinstance(value, list | dict) else [as_attribute_text(value)]
    pieces = [text[start : start + most] for text in texts for start in range(0, len(text), most)]
    if not isinstance(value, list | dict):
        return [] if texts[0] in ("-", "--", "–", "—") else pieces
    parts: list[list[str]] = []
    room = 0
    for piece in pieces:
        if len(piece) > room:
            parts.append([])
            room = most
        parts[-1].append(piece)
        room -= len(piece)
    return parts


def _typed(cells: list[str | list[str]], decimal_commas: bool) -> list[Any]:
    texts = [cell for cell in cells if isinstance(cell, str)]
    if len(texts) < len(cells):
        lists = [[cell] if isinstance(cell, str) else cell for cell in cells]
        numeric = all(_NUMBER.fullmatch(item) for items in lists for item in items)
        return [list(map(_number, items)) for items in lists] if numeric else lists
    distinct = set(texts)
    if all(text.casefold() in _YES or text.casefold() in _NO for text in distinct):
        return [text.casefold() in _YES for text in texts]
    if numbers := (decimal_commas and _numbers(distinct, True)) or _numbers(distinct, False):
        return [numbers.get(text) for text in texts]
    if separator := _list_separator(distinct):
        return [_split(text, separator) for text in texts]
    return texts


def _numbers(texts: set[str], decimal_commas: bool) -> dict[str, int | float]:
    """Read every text as a number, or return none. "n/a" among numbers is an empty cell."""
    numbers = {}
    for text in texts:
        if text.casefold() in _NO_NUMBER:
            continue
        digits = "".join(
            unicodedata.normalize("NFKC", c) if c.isdecimal() or c in "．，－" else c for c in text[:30]
        )
        if decimal_commas:
            digits = digits.translate(_SWAP_MARKS)
        if _GROUPED.fullmatch(digits):
            digits = re.sub(r"[,'\s]", "", digits)
        if not _NUMBER.fullmatch(digits):
            return {}
        numbers[text] = _number(digits)
    return numbers


def _number(text: str) -> int | float:
    return int(number) if (number := float(text)).is_integer() else number


def _split(text: str, separator: str) -> list[str]:
    return [item.strip() for item in text.split(separator) if item.strip()]


def _list_separator(texts: set[str]) -> str:
    """Find the mark between a column's keywords. A comma counts only if most of the keywords recur."""
    for separator in ";|,":
        if not any(separator in text for text in texts):
            continue
        items = Counter(item for text in texts for item in _split(text, separator))
        listed = {item for text in texts if separator in text for item in _split(text, separator)}
        recur = separator != "," or 2 * sum(items[item] > 1 for item in listed) >= len(listed)
        if listed and recur and all(_LIST_ITEM.fullmatch(item) for item in items):
            return separator
    return ""
