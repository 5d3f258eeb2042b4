"""A card's code: fit for a URL, and the same each time the same file is read."""

import hashlib
import re
import unicodedata
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from cardfiles.words import folded

LONGEST_CODE = 100
LONGEST_SLUG = 50
_UNFIT_FOR_URL = re.compile(r"[/\\?#%]+")
_MINOR_MARKS = re.compile(r"""[\s,.:"/_-]+""")
_LEADING_ZEROS = re.compile(r"(?<!\d)0+(?=\d)")


class Identity(NamedTuple):
    by: Literal["id", "number", "name"]
    key: str

    @property
    def code(self) -> str:
        if self.by == "id":
            code = _UNFIT_FOR_URL.sub("-", self.key)
            return code if code.strip(".") and len(code) <= LONGEST_CODE else self.unmistakable_code
        plain = _MINOR_MARKS.sub("-", self.key.replace("'", "")).strip("-")
        # "Nidoran ♀" and "Nidoran ♂", or numbers 2 and 2†, differ only in what a code leaves out.
        fits = plain and plain == _letters(plain) and len(plain) <= LONGEST_CODE
        return plain if fits else self.unmistakable_code

    @property
    def unmistakable_code(self) -> str:
        return f"{_letters(self.key)[: LONGEST_CODE - 9]}-{_digest(self.key)}".lstrip("-")


def identities(card: Mapping[str, Any]) -> list[Identity]:
    """List what identifies a card, best first: the file's id, its set and number, its name."""
    found = []
    if card.get("code"):
        found.append(Identity("id", card["code"]))
    if card.get("number"):
        number = _LEADING_ZEROS.sub("", folded(card["number"]).lstrip("#"))
        found.append(Identity("number", f"{folded(card.get('set') or '')}\t{number}"))
    return [*found, Identity("name", folded(card["name"]))]


def slug_for(name: str) -> str:
    """Make a pack's or box's slug: ASCII, with a digest in place of a name in another script."""
    letters = unicodedata.normalize("NFKD", name).lower()
    slug = re.sub(r"[^a-z0-9_]+", "-", re.sub(r"['’\u0300-\u036f]", "", letters)).strip("-_")
    if slug and len(slug) <= LONGEST_SLUG and all(char.isascii() for char in letters if char.isalpha()):
        return slug
    return f"{slug[: LONGEST_SLUG - 9].strip('-_') or 'pack'}-{_digest(name)}"


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "-", text).strip("-")


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:8]
