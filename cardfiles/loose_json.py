"""JSON as people write it: with comments and trailing commas. Numbers keep their exact value."""

import json
import re
from decimal import Decimal
from typing import Any

from cardfiles import limits
from cardfiles.errors import FileTooLarge, UnreadableFile
from cardfiles.words import quoted

_STRING = r'"(?:[^"\\]++|\\.)*+(?:"|\\?\Z)'
_COMMENT = re.compile(rf"({_STRING})|(?://|#)[^\n]*|/\*.*?(?:\*/|\Z)", re.DOTALL)
_TRAILING_COMMA = re.compile(rf"({_STRING})|,(?=\s*+[\]}}])", re.DOTALL)
_BLANK = re.compile(r"[\s,]*")


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A key given twice would drop a card, or change it, in silence."""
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
    """The document. Several in a row, as in JSON Lines, come back as a list."""
    limits.at_most(text.count(",") + 2 * (text.count("[") + text.count("{")), limits.VALUES, "values")
    try:
        try:
            return _documents(text)
        except json.JSONDecodeError:
            return _documents(_TRAILING_COMMA.sub(_blanked, _COMMENT.sub(_blanked, text)))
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


def _blanked(match: re.Match[str]) -> str:
    """Keeps strings, and keeps positions, so that an error names the right line."""
    return match[1] or re.sub(r"[^\n]", " ", match[0])


def _documents(text: str) -> Any:
    documents: list[Any] = []
    position = len(text) - len(text.lstrip())
    while position < len(text) or not documents:
        document, position = _DECODER.raw_decode(text, position)
        documents.append(document)
        limits.at_most(len(documents), limits.ROWS, "rows")
        position = blank.end() if (blank := _BLANK.match(text, position)) else position
    return documents[0] if len(documents) == 1 else documents
