"""Reads JSON and JSON Lines, and JSON with comments and trailing commas. Numbers keep their exact value."""

import json
import re
from decimal import Decimal
from typing import Any

import rapidjson

from cardfiles import limits
from cardfiles.errors import FileTooLarge, UnreadableFile
from cardfiles.words import quoted

_BLANK = re.compile(r"(?:[\s,]++|(?://|#)[^\n]*+)*+")


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Build an object, refusing a repeated key that would drop a card or change it in silence."""
    found = dict(pairs)
    if len(found) < len(pairs):
        for key, value in pairs:
            if value != found[key] and (isinstance(value, dict) or key.lower() in ("id", "name", "rarity")):
                raise UnreadableFile(
                    f"The key {quoted(key)} appears twice in one object, with different values."
                )
    return found


class _Lenient(rapidjson.Decoder):
    def start_object(self) -> list[tuple[str, Any]]:
        return []

    def end_object(self, pairs: Any) -> dict[str, Any]:
        return _object(pairs)


_STRICT = json.JSONDecoder(
    parse_float=Decimal, parse_constant=lambda _: None, strict=False, object_pairs_hook=_object
)
_LENIENT = _Lenient(
    number_mode=rapidjson.NM_DECIMAL | rapidjson.NM_NAN,
    parse_mode=rapidjson.PM_COMMENTS | rapidjson.PM_TRAILING_COMMAS,
)


def parse_json(text: str, first_line: int = 1) -> Any:
    """Return the document in the text. Several in a row, as in JSON Lines, come back as a list."""
    limits.at_most(text.count(",") + 2 * (text.count("[") + text.count("{")), limits.VALUES, "values")
    try:
        return _documents(text)
    except json.JSONDecodeError as error:
        line, cause = error.lineno + first_line - 1, error.msg.removesuffix(" at").removesuffix(" starting")
        if error.pos >= len(text.rstrip()):
            cause = "it stops before its end"
        raise UnreadableFile(f"Line {line}, column {error.colno}: the JSON is not valid ({cause}).") from None
    except RecursionError:
        raise FileTooLarge(
            f"The file has more than {limits.NESTING} levels of nesting, which is the limit."
        ) from None
    except UnreadableFile:
        raise
    except (ValueError, ArithmeticError):
        raise UnreadableFile("The JSON holds a number too large to read.") from None


def _documents(text: str) -> Any:
    documents: list[Any] = []
    position = _past_blanks(text, 0)
    while position < len(text) or not documents:
        try:
            document, position = _STRICT.raw_decode(text, position)
        except json.JSONDecodeError:
            if documents and not text.startswith("/*", position):
                raise
            return _with_comments(text, _past_blanks(text, 0))
        documents.append(document)
        limits.at_most(len(documents), limits.ROWS, "rows")
        position = _past_blanks(text, position)
    return documents[0] if len(documents) == 1 else documents


def _past_blanks(text: str, position: int) -> int:
    return blank.end() if (blank := _BLANK.match(text, position)) else position


def _with_comments(text: str, start: int) -> Any:
    try:
        return _LENIENT(text[start:])
    except rapidjson.JSONDecodeError as error:
        # Its message reads "Parse error at offset 25: Missing a colon.", and counts bytes.
        place, _, cause = str(error).partition(": ")
        before = text[start:].encode()[: int(place.split()[-1])].decode(errors="ignore")
        raise json.JSONDecodeError(cause.rstrip("."), text, start + len(before)) from None
