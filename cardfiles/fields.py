"""A card's fields, and how a file's values become them."""

import datetime
import re
import unicodedata
from collections.abc import Callable, Mapping
from decimal import Decimal
from typing import Any

from cardfiles.errors import UnreadableFile
from cardfiles.words import bare, one_line, quoted, tidy
from duel.abilities import ABILITIES
from duel.stats import MAX_COST, MAX_POWER

LONGEST = {
    "code": 1000,
    "name": 300,
    "rarity": 100,
    "set": 200,
    "number": 50,
    "style": 100,
    "type": 200,
    "artist": 200,
    "text": 5000,
    "flavour": 2000,
}
_HIGHEST = {"cost": MAX_COST, "power": MAX_POWER}
_PLACEHOLDERS = {"-", "--", "–", "—", "?", "??", "???", "n/a", "tbd", "null", "nan"}
_TOKEN_WORDS = {"token", "jeton", "spielstein", "ficha"}
_SPREADSHEET_ERROR = re.compile(r"#(N/A|REF!|VALUE!|NAME\?|DIV/0!|NULL!|NUM!|NV|WERT!|BEZUG!)")
_WHOLE = re.compile(
    r"\+?([1-9]\d{0,2}(?:[,' ]\d{3}|\.\d\d0){1,2}|\d{1,9})(?:[.,]0{1,2})?( [a-z]{2,}\.?)?", re.ASCII
)
# What a spreadsheet makes of the number 1/2, and of a long id.
_MONTH = "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)"
_MANGLED = re.compile(rf"\d\d?-{_MONTH}|\d(?:[.,]\d+)?E\+\d\d")
_INNER_KEYS = ("en", "english", "code", "id", "name", "text", "value")


def as_text(value: object, depth: int = 0) -> str:
    """Return a cell or JSON value as the text that its author saw."""
    if isinstance(value, str):
        return _unguarded(value.strip())
    if isinstance(value, float | Decimal):
        number = Decimal(str(value))
        whole = number.is_finite() and number.adjusted() < 20 and number == number.to_integral_value()
        return str(int(number)) if whole else str(number)
    if isinstance(value, datetime.datetime):
        return str(value).removesuffix(" 00:00:00")
    if value is None or depth > 2:
        return ""
    if isinstance(value, list):
        return ", ".join(filter(None, (as_text(item, depth + 1) for item in value)))
    if isinstance(value, dict):
        return next((as_text(value[key], depth + 1) for key in _INNER_KEYS if value.get(key)), "")
    return str(value)


def is_formula_error(value: object) -> bool:
    return isinstance(value, str) and bool(_SPREADSHEET_ERROR.fullmatch(value.strip()))


def cell_text(place: str, field: str, value: object) -> str:
    """Return the text of one field's cell, refusing a name, id or number that a spreadsheet has rewritten."""
    text = as_text(value)
    if field in _HIGHEST and isinstance(value, Decimal) and "." in text and "E" not in text:
        return text.rstrip("0")  # so that 2.500 is not taken for thousands
    if field in ("name", "code", "number") and (
        isinstance(value, datetime.date | datetime.time) or (field != "name" and _MANGLED.fullmatch(text))
    ):
        raise UnreadableFile(
            f"{place}: a spreadsheet has turned the {field} into {quoted(text)}. "
            "Format its column as text, and type it again."
        )
    return text


def is_plain_figure(text: str, field: str) -> bool:
    """Say whether a cost or power is empty or a bare whole number, so that the field holds all of it."""
    return not text.strip("-–—/") or (_figure(text, _HIGHEST[field]) is not None and not text[-1].isalpha())


def _unguarded(text: str) -> str:
    """Undo the ways in which exports keep a spreadsheet from reading text as a formula or number."""
    if text.startswith(("'=", "'+", "'-", "'@")):
        return text[1:]
    if text.startswith('="') and text.endswith('"') and text.count('"') == 2:
        return text[2:-1]
    return "" if _SPREADSHEET_ERROR.fullmatch(text) else text


def card_from(place: str, values: Mapping[str, str], note: Callable[[str, str], None]) -> dict[str, Any]:
    """Turn a row's texts into a card in the game file's form. `note` hears of each that does not fit."""
    card: dict[str, Any] = {}
    for field, text in values.items():
        if field in _HIGHEST:
            card[field] = _figure(text, _HIGHEST[field])
            if card[field] is None and text.strip("-–—/"):
                problem = (
                    f"The {field} is not a whole number from 0 to {_HIGHEST[field]:,}, "
                    "and was kept as written, in an attribute"
                )
                note(problem, f"{place} {quoted(text)}")
        elif field == "kind":
            card[field] = "token" if bare(text) in _TOKEN_WORDS else "card"
        elif field in LONGEST:
            card[field] = _fitted(place, field, text, note)
    if "ability" in values:
        _add_ability(card, place, values["ability"], note)
    return card


def _add_ability(card: dict[str, Any], place: str, text: str, note: Callable[[str, str], None]) -> None:
    if not text or text.lower() in ABILITIES:
        card["ability"] = text.lower()
    else:
        # Most games' Ability column is rules text, not one of the duel's abilities.
        card["text"] = _fitted(place, "text", f"{card.get('text', '')}\n{text}", note)


def _fitted(place: str, field: str, text: str, note: Callable[[str, str], None]) -> str:
    text = tidy(text) if field in ("text", "flavour") else one_line(text)
    if field == "number":
        text = re.sub(r"^(\d+)[.,]0$", r"\1", unicodedata.normalize("NFKC", text))
    if field in ("code", "number") and text.lower() in _PLACEHOLDERS:
        return ""
    if field == "rarity":
        text = text.removesuffix(".")
    if len(text) > LONGEST[field]:
        raise UnreadableFile(
            f"{place}: the {field} {quoted(text)} is longer than {LONGEST[field]:,} characters."
        )
    if "\ufffd" in text:
        note("A character was lost before the file was saved, and shows as “\ufffd”", place)
    return text


def _figure(text: str, highest: int) -> int | None:
    match = _WHOLE.fullmatch(unicodedata.normalize("NFKC", text[:40]))
    figure = int(re.sub(r"\D", "", match[1])) if match else None
    return figure if figure is not None and figure <= highest else None
