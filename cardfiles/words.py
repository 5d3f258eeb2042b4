"""Small rules for comparing and quoting what people type."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]*m|[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u200b\u2060\ufeff\ud800-\udfff]"
)
_QUOTES = str.maketrans("‘’“”–—", "''\"\"--")


def tidy(text: str) -> str:
    """Text as it should be stored: composed, trimmed, and free of control characters."""
    text = _INVISIBLE.sub("", text).replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", text).strip()


def one_line(text: str) -> str:
    return " ".join(tidy(text).split())


def folded(text: str) -> str:
    """Equal for two spellings that differ only in case, width, spacing or style of quotes."""
    return " ".join(unicodedata.normalize("NFKC", text).translate(_QUOTES).casefold().split())


@lru_cache(maxsize=4096)
def bare(label: str) -> str:
    """A label's letters and digits alone: "Rareté " is "RARETE", and "cardName" is "card_name"."""
    letters = unicodedata.normalize("NFKD", label[:200].replace("#", "no").replace("°", "o")).casefold()
    return "".join(char for char in letters if char.isalnum() or char in "\u3099\u309a")


def quoted(text: object) -> str:
    line = one_line(str(text)[:200])
    return f"“{line if len(line) <= 60 else line[:59] + '…'}”"


def some(items: Iterable[object], most: int = 8) -> str:
    """The first few items, and how many more there are."""
    listed = [str(item) for item in items]
    more = f" and {len(listed) - most:,} more" if len(listed) > most else ""
    return ", ".join(listed[:most]) + more


def counted(amount: int, noun: str, plural: str = "") -> str:
    return f"{amount:,} {noun if amount == 1 else plural or noun + 's'}"
