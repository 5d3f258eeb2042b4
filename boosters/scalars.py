"""The game file's scalar types. Each accepts the value as typed in YAML, or as JSON gives it."""

import re
from decimal import Decimal
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field, StringConstraints, WithJsonSchema

from boosters import limits
from boosters.exact import as_decimal, millionths

_COLOUR = "^(#([0-9a-fA-F]{3}){1,2})?$"


def _as_text(value: object) -> object:
    is_number = isinstance(value, int | float | Decimal) and not isinstance(value, bool)
    return str(value) if is_number else value


def _printable(text: str) -> str:
    if "\0" in text:
        raise ValueError("It holds a NUL character.")
    return text


def _colour(text: str) -> str:
    if not re.fullmatch(_COLOUR, text):
        raise ValueError(f"“{text[:40]}” is not a colour such as #3b82f6.")
    return re.sub(r"(\w)", r"\1\1", text) if len(text) == len("#rgb") else text


def _not_bool(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError(f"“{str(value).lower()}” is not a number.")
    # Spelling out 1e999999999 as an integer would take minutes.
    return as_decimal(millionths(value)) if isinstance(value, Decimal) else value


def _exact(value: object) -> Decimal:
    if not isinstance(value, int | float | str | Decimal):
        raise ValueError("It must be a number.")
    return as_decimal(millionths(repr(value) if isinstance(value, float) else value))


def _number_schema(**bounds: int) -> WithJsonSchema:
    return WithJsonSchema({"anyOf": [{"type": "number", **bounds}, {"type": "string"}]})


Text = Annotated[
    str,
    StringConstraints(min_length=1, max_length=limits.TEXT),
    AfterValidator(_printable),
    BeforeValidator(_as_text),
    WithJsonSchema({"anyOf": [{"type": "string", "minLength": 1}, {"type": "number"}]}),
]
Colour = Annotated[str, AfterValidator(_colour), WithJsonSchema({"type": "string", "pattern": _COLOUR})]
Count = Annotated[int, Field(ge=0, le=limits.CARDS_PER_PACK), BeforeValidator(_not_bool)]
Size = Annotated[int, Field(ge=1, le=limits.CARDS_PER_PACK), BeforeValidator(_not_bool)]
Packs = Annotated[int, Field(ge=1, le=limits.PITY_PACKS), BeforeValidator(_not_bool)]
DryPacks = Annotated[int, Field(ge=0, le=limits.PITY_PACKS), BeforeValidator(_not_bool)]
Percent = Annotated[
    Decimal, Field(ge=0, le=100), BeforeValidator(_exact), _number_schema(minimum=0, maximum=100)
]
Weight = Annotated[
    Decimal,
    Field(gt=0, le=limits.WEIGHT),
    BeforeValidator(_exact),
    _number_schema(exclusiveMinimum=0, maximum=limits.WEIGHT),
]
Chance = Annotated[
    Decimal,
    Field(ge=0, le=limits.WEIGHT),
    BeforeValidator(_exact),
    _number_schema(minimum=0, maximum=limits.WEIGHT),
]
Factor = Annotated[
    Decimal, Field(ge=1, le=10**6), BeforeValidator(_exact), _number_schema(minimum=1, maximum=10**6)
]
