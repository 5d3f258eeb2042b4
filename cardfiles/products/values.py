"""Checks that a part of a file has the shape that its format gives it, and names the part if not."""

from decimal import Decimal, InvalidOperation
from typing import Any

from boosters.limits import WEIGHT
from cardfiles.errors import UnreadableFile
from cardfiles.fields import as_text
from cardfiles.words import quoted


def as_object(value: object, what: str) -> dict[Any, Any]:
    if not isinstance(value, dict):
        raise UnreadableFile(f"{what} should be an object with named keys.")
    return value


def as_list(value: object, what: str) -> list[Any]:
    if not isinstance(value, list):
        raise UnreadableFile(f"{what} should be a list.")
    return value


def as_number(value: object, what: str) -> Decimal:
    """Read a weight or chance, rounded to the six decimals that packs keep."""
    try:
        number = Decimal(value if isinstance(value, int | Decimal | str) and value is not True else "")
        if 0 <= number <= WEIGHT:
            rounded = round(number, 6) or Decimal("0.000001" if number else 0)
            return Decimal(f"{rounded.normalize():f}")
    except InvalidOperation:
        pass
    raise UnreadableFile(f"{what} should be a number from 0 to {WEIGHT:,}, not {quoted(as_text(value))}.")


def as_count(value: object, what: str) -> int:
    number = as_number(value, what)
    if number % 1:
        raise UnreadableFile(f"{what} should be a whole number, not {number}.")
    return int(number)
