"""Small rules for comparing and quoting what people type."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]*m|[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u200b\u2060\ufeff\ud800-\udfff]"
)
_QUOTES = str.maketrans("‘’“”–—", "''\"\"--")

# Accents go; letters that have none to drop are spelt as on an English keyboard.
_PLAIN_LETTERS: dict[int, str | None] = dict.fromkeys(range(0x300, 0x370)) | {
    ord(letter): plain
    for letter, plain in zip("æœøłđðþı`ʼ", ("ae", "oe", "o", "l", "d", "d", "th", "i", "'", "'"), strict=True)
}
_SLASHES = re.compile(r" ?/+ ?")


def tidy(text: str) -> str:
    """Return text as it should be stored: composed, trimmed, and free of control characters."""
    text = _INVISIBLE.sub("", text).replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", text).strip()


def one_line(text: str) -> str:
    return " ".join(tidy(text).split())


def folded(text: str) -> str:
    """Fold away differences of case, width, spacing and style of quotes."""
    return " ".join(unicodedata.normalize("NFKC", text).translate(_QUOTES).casefold().split())


def as_typed(text: str) -> str:
    """Fold text to what a plain keyboard gives: "Æther" is "aether", and "Ebb // Surge" is "ebb/surge"."""
    plain = unicodedata.normalize("NFKD", folded(text.replace("´", "'"))).translate(_PLAIN_LETTERS)
    return _SLASHES.sub("/", unicodedata.normalize("NFC", plain))


def letters_of(name: str) -> str:
    """Reduce a name to its typed letters and digits, so that punctuation and spacing do not count."""
    return "".join(char for char in as_typed(name.replace("&", "and")) if char.isalnum())


def faces_of(name: str) -> list[str]:
    """List the names of a split or two-faced card's halves. Any other card has none."""
    halves = [half.strip() for half in re.split(r"//| / ", name) if half.strip()]
    return halves if len(halves) > 1 else []


@lru_cache(maxsize=4096)
def bare(label: str) -> str:
    """Reduce a label to letters and digits, so that "Rareté " equals "RARETE" and "cardName" "card_name"."""
    letters = unicodedata.normalize("NFKD", label[:200].replace("#", "no").replace("°", "o")).casefold()
    return "".join(char for char in letters if char.isalnum() or char in "\u3099\u309a")


def quoted(text: object) -> str:
    line = one_line(str(text)[:200])
    return f"“{line if len(line) <= 60 else line[:59] + '…'}”"


def some(items: Iterable[object], most: int = 8) -> str:
    """List the first few items, and say how many more there are."""
    listed = [str(item) for item in items]
    more = f" and {len(listed) - most:,} more" if len(listed) > most else ""
    return ", ".join(listed[:most]) + more


def counted(amount: int, noun: str, plural: str = "") -> str:
    return f"{amount:,} {noun if amount == 1 else plural or noun + 's'}"
