"""Works out which cards each picture is for, from the names that people and card tools give their files."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import product
from pathlib import PurePosixPath
from typing import Any, NamedTuple
from urllib.parse import unquote

from cardfiles.pictures import is_address, is_picture_file
from cardfiles.tables.headers import candidates
from cardfiles.words import faces_of, folded, letters_of

_EXTENSION = re.compile(r"(?:\.(?:png|jpe?g|webp|gif|avif))+$", re.IGNORECASE)
# What tools add after the card's name: "Ash Owl.full", "1_hires", "Ash Owl[face,2]", "Ash Owl@2x".
_TOOL_MARK = re.compile(
    r"(?:\.(?:full|fullborder|xlhq|artcrop)|[ ._-](?:hires|hd|large|front|face|art|copy|\d{3,4}(?:w|px|dpi))"
    r"|@\dx|\[(?:face|all|front)(?:,\d+)?\]| ?\((?:front|face)\))$",
    re.IGNORECASE,
)
# An artist, a set or a second download, in brackets: "Ash Owl (Ann Reed) [EMB] {12}".
_ASIDE = re.compile(r" ?(?:\([^()]*\)|\[[^\[\]]*\]|\{[^{}]*\})$")
_BACK = re.compile(r"(?:[ ._-]back|\.b|\[back(?:,\d+)?\]|\(back\))$", re.IGNORECASE)


class Named(NamedTuple):
    """What a card can be known by."""

    code: str
    name: str
    set: str
    number: str
    attributes: Mapping[str, Any]


@dataclass
class Matches:
    """Each file's outcome: its cards' codes, the names that it could be, or the file that came first."""

    codes: dict[str, list[str]] = field(default_factory=dict)
    ambiguous: dict[str, list[str]] = field(default_factory=dict)
    beaten: dict[str, str] = field(default_factory=dict)
    unknown: list[str] = field(default_factory=list)


def is_back(file: str) -> bool:
    return bool(_BACK.search(_EXTENSION.sub("", file)))


def front_of(file: str) -> str:
    """Name the file of the front that this back belongs to."""
    return _BACK.sub("", _EXTENSION.sub("", file)) + ".png"


def match_pictures(files: Iterable[str], cards: list[Named]) -> Matches:
    """Match files to cards. Printings of one name share its picture, unless they have their own."""
    matches, waiting = Matches(), dict.fromkeys(files)
    taken: dict[str, str] = {}
    for spellings_of_file, spellings_of_card in _NAMINGS:
        index: dict[str, dict[str, str]] = defaultdict(dict)
        for card in cards if waiting else ():
            for spelling in filter(None, spellings_of_card(card)):
                index[spelling][card.code] = card.name
        for file in list(waiting):
            found = next(filter(None, map(index.get, spellings_of_file(file))), None)
            if not found:
                continue
            del waiting[file]
            # A column may give one picture to several cards.
            if len(set(map(folded, found.values()))) > 1 and spellings_of_card is not _in_columns:
                matches.ambiguous[file] = list(found.values())
            elif free := [code for code in found if code not in taken]:
                matches.codes[file] = free
                taken |= dict.fromkeys(free, file)
            else:
                matches.beaten[file] = taken[next(iter(found))]
    matches.unknown = list(waiting)
    return matches


def _stem(file: str) -> str:
    name = PurePosixPath(file).name
    return _EXTENSION.sub("", name) if _EXTENSION.search(name) else PurePosixPath(name).stem


def _loose(text: str) -> str:
    """Spell "007 Æther Kite" and "7-aether_kite" alike."""
    return letters_of(re.sub(r"(?<!\d)0+(?=\d)", "", text))


def _paths(path: str) -> list[str]:
    """List a path without its extension, then with one folder less each time."""
    parts = _EXTENSION.sub("", folded(path).replace("\\", "/")).split("/")[-6:]
    return ["/".join(parts[start:]) for start in range(len(parts))]


def _in_columns(card: Named) -> Iterator[str]:
    """Yield the files that the card's own list named for it, which its attributes keep."""
    names = list(card.attributes)
    columns = candidates(names)
    for position, name in enumerate(names):
        value = card.attributes[name]
        if not isinstance(value, str) or position in columns.get("back_picture", ()):
            continue
        if is_address(value) and is_picture_file(value):
            # Many sites call every picture "large.png", so only a name with some digit tells cards apart.
            yield from (p for p in _paths(unquote(re.split(r"[?#]", value)[0]))[-2:] if re.search(r"\d", p))
        elif is_picture_file(value) or (position in columns.get("picture", ()) and not is_address(value)):
            yield from _paths(value)


def _unmarked(file: str) -> Iterator[str]:
    """Yield the file's name, then without each mark that a tool has added, loosely spelt."""
    stem = _stem(file)
    for _ in range(6):
        yield _loose(stem)
        mark = _TOOL_MARK.search(stem) or _ASIDE.search(stem)
        if not mark or is_back(stem):
            return
        stem = stem[: mark.start()]


def _with_folder(file: str) -> Iterator[str]:
    folder = _loose(PurePosixPath(file).parent.name)
    return (folder + stem for stem in _unmarked(file) if folder)


def _without_counter(file: str) -> Iterator[str]:
    """Yield the name without the digit that tells its pictures apart, or the row number before it."""
    for stem in _unmarked(file):
        yield re.sub(r"(?<=\D)\d{1,2}$", "", stem)
        yield re.sub(r"^\d+", "", stem)


def _spelt(*patterns: str) -> Callable[[Named], Iterator[str]]:
    """Make a function that spells a card by each pattern whose parts the card has."""

    def spellings(card: Named) -> Iterator[str]:
        names, numbers = {card.name, *faces_of(card.name)[:1]}, {card.number, card.number.partition("/")[0]}
        for name, number in product(names, numbers):
            parts = {"code": card.code, "name": name, "set": card.set, "number": number}
            for keys in map(str.split, patterns):
                if all(parts[key] for key in keys):
                    yield _loose(" ".join(parts[key] for key in keys))

    return spellings


def _exact(file: str) -> list[str]:
    return [_loose(_stem(file))]


_PRINTING = _spelt(
    "number name", "set number", "set number name", "name set number", "name number", "code name", "name code"
)
# How a file's name is spelt, and how a card is, surest first.
_NAMINGS: list[tuple[Callable[[str], Iterable[str]], Callable[[Named], Iterable[str]]]] = [
    (_paths, _in_columns),
    (lambda file: [_stem(file)], lambda card: [card.code]),
    (lambda file: [folded(_stem(file))], lambda card: [folded(card.code)]),
    (_with_folder, _spelt("set number", "set name number", "set number name", "set name")),
    (lambda file: [folded(_stem(file))], lambda card: [folded(card.name)]),
    (_exact, _PRINTING),
    (_exact, _spelt("code")),
    (_exact, _spelt("name")),
    (_unmarked, _PRINTING),
    (_unmarked, _spelt("name set", "set name")),
    (_unmarked, _spelt("name", "code")),
    (_unmarked, _spelt("number")),
    (_without_counter, _spelt("name")),
]
