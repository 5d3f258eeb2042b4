"""Reads JSON and JSON Lines, and JSON with comments and trailing commas. Numbers keep their exact value."""

import json
import re
from contextlib import suppress
from decimal import Decimal
from typing import Any

from json_comments import strip_json

from cardfiles import limits
from cardfiles.errors import FileTooLarge, UnreadableFile
from cardfiles.words import quoted

_BLANK = re.compile(r"[\s,]*")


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


_DECODER = json.JSONDecoder(
    parse_float=Decimal, parse_constant=lambda _: None, strict=False, object_pairs_hook=_object
)


def parse_json(text: str, first_line: int = 1) -> Any:
    """Return the document in the text. Several in a row, as in JSON Lines, come back as a list."""
    limits.at_most(text.count(",") + 2 * (text.count("[") + text.count("{")), limits.VALUES, "values")
    plain = text
    with suppress(ValueError):  # a stray slash is left for the decoder, which says where it is
        plain = strip_json(text)
    try:
        return _documents(plain)
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at").removesuffix(" starting")
        if error.pos >= len(plain.rstrip()):
            cause = "it stops before its end"
        # Each byte of a comment has become a space, its line breaks too.
        read = text.encode(errors="replace")[: len(plain[: error.pos].encode(errors="replace"))]
        before = read.decode(errors="ignore")
        line, column = before.count("\n") + first_line, len(before) - before.rfind("\n")
        raise UnreadableFile(f"Line {line}, column {column}: the JSON is not valid ({cause}).") from None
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
    position = len(text) - len(text.lstrip())
    while position < len(text) or not documents:
        document, position = _DECODER.raw_decode(text, position)
        documents.append(document)
        limits.at_most(len(documents), limits.ROWS, "rows")
        position = blank.end() if (blank := _BLANK.match(text, position)) else position
    return documents[0] if len(documents) == 1 else documents
