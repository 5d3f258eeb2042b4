"""Tests a card's attributes against a condition such as "faction:Grove" or "health:2..4"."""

import re
from collections.abc import Callable, Mapping
from typing import Any

_NUMBER = r"-?[0-9]{1,15}(?:\.[0-9]{1,15})?"
_RANGE = re.compile(rf"({_NUMBER})?\.\.({_NUMBER})?")
_TRUTHS = {"true": True, "yes": True, "false": False, "no": False}


def readings(condition: str) -> list[tuple[str, str]]:
    """List the ways to read a condition as a name and a value, since either may hold a colon."""
    pairs = [(condition[: at.start()], condition[at.end() :]) for at in re.finditer(":", condition)]
    found = [(name.strip(), value.strip()) for name, value in pairs if name.strip() and value.strip()]
    if not found:
        raise ValueError(f"Write an attribute as name:value, such as faction:Grove, not “{condition[:80]}”.")
    return found


def matcher(condition: str) -> Callable[[Mapping[str, Any]], bool]:
    """Make a test of a card's attributes. Letter case does not count in a value, and a list needs one hit."""
    tests = [(name, _value_test(wanted)) for name, wanted in readings(condition)]
    return lambda attributes: any(
        test(value) for name, test in tests if name in attributes for value in values_of(attributes[name])
    )


def values_of(value: Any) -> list[Any]:
    """Return an attribute's values: those of a list, or the one that it has."""
    return value if isinstance(value, list) else [value]


def _value_test(wanted: str) -> Callable[[Any], bool]:
    text = wanted.casefold()
    span = _RANGE.fullmatch(wanted) or _RANGE.fullmatch(f"{wanted}..{wanted}")
    least, most = (float(span[1] or "-inf"), float(span[2] or "inf")) if span else (1, 0)

    def test(value: Any) -> bool:
        if isinstance(value, bool):
            return _TRUTHS.get(text) is value
        if isinstance(value, int | float) and least <= value <= most:
            return True
        return str(value).strip().casefold() == text

    return test
