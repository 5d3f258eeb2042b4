"""Writes a deck as text, and reads one as people paste it from chats and other games' programs."""

import re
from collections import Counter
from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple

from django.utils.translation import gettext as _

from boosters.validation import did_you_mean
from cardfiles.words import letters_of, one_line
from collecting.deckbuilding import limits
from collecting.deckbuilding.figures import in_cost_order
from collecting.deckbuilding.naming import Names, names_of
from collecting.deckbuilding.validation import allowed_copies, sideboard_of, usable_copies
from collecting.display import CardFace
from collecting.models import Game, PlayerDeck, Wallet
from guards.refusals import Invalid

LONGEST_LINE = 500
LINES_NAMED = 10  # in a refusal
LINES_GUESSED_AT = 3

COUNT = r"(?P<count>\d{1,6})"
COUNTED = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"{COUNT} ?[x×] \(\d+\) (?P<card>.+)",  # with the card's cost, as Hearthstone writes it
        rf"{COUNT} (?P<card>.+)",
        rf"{COUNT} ?[x×*,;:-] ?\"?(?P<card>.+?)\"?",
        rf"[x×] ?{COUNT} (?P<card>.+)",
        rf"\"?(?P<card>.+?)\"?(?: x| ?[×*,;:]) ?{COUNT}",
        rf"(?P<card>.+?) [(\[][x×]?{COUNT}[x×]?[)\]]",
        rf"(?P<card>.+?) {COUNT}[x×]",
    )
]
BARE_COUNT_LAST = re.compile(rf"(?P<card>.+) {COUNT}")
COMMENT = re.compile(r"#|//|```|SB:")
COMMENTED_CARD = re.compile(r"# \d+x \(\d+\) ")
BULLET = re.compile(r"^(?:[-*•–#]|\d{1,3}[.)]) ")
TITLE = re.compile(r"(?:#{1,3} ?|// ?(?:name:)?|(?:deck name|deck|name) ?[:=]|name ) ?(.+)", re.IGNORECASE)
SIDEBOARD = re.compile(r"\W*(?:side ?(?:board|deck)?|maybeboard)\W*\d*\W*", re.IGNORECASE)
HEADING = re.compile(
    r"[\W_]*|\[\D+\]|.+:|totals?\b\D*\d+|\D+: ?0|AAE[A-Za-z0-9+/=]{12,}"
    r"|about|deck|deck ?list|main ?(?:board|deck)?|commander|companion|\d+ cards",
    re.IGNORECASE,
)
# "Creatures (12)" could as well be a misspelt card. It is a heading only if it names a kind of card.
COUNTED_HEADING = re.compile(r"(\D+?)(?:: ?\d+| \(\d+\))")
KINDS_OF_CARD = re.compile(
    r"(?:(?:main|extra|other|basic|non|and|deck|board|card|creature|spell|land|instant|sorcer(?:y|ie)|artifact"
    r"|enchantment|planeswalker|battle|commander|companion|pokemon|trainer|energ(?:y|ie)|monster|trap|unit"
    r"|event|upgrade|leader|base|character|action|item|song|location|minion|weapon|heroe?|token)s?)+"
)


class Line(NamedTuple):
    copies: int
    faces: list[CardFace]


class Decklist(NamedTuple):
    name: str
    cards: dict[str, int]


def write_decklist(game: Game, deck: PlayerDeck) -> str:
    """Write a deck as text, adding a card's code where its name alone would not read back as that card."""
    names, lines = names_of(game), [f"# {deck.name}"]
    lines += [_write_line(names, *each) for each in in_cost_order(game, deck.cards)]
    if sideboard := sideboard_of(game, deck):
        lines += ["", "Sideboard", *(_write_line(names, *each) for each in in_cost_order(game, sideboard))]
    return "\n".join(lines) + "\n"


def _write_line(names: Names, face: CardFace, copies: int) -> str:
    line = f"{copies} {one_line(face.name)}"
    count, found = _read_line(names, line) or (0, [])
    # A plain name means the base card before any of its variants.
    meant = [each.code for each in found if each.variant_of != face.code]
    return line if (count, meant) == (copies, [face.code]) else f"{line} [{face.code}]"


def read_decklist(wallet: Wallet, text: str, skip_unknown: bool = False) -> Decklist:
    """Read a list's name and main deck."""
    return read_with_sideboard(wallet, text, skip_unknown)[0]


def read_with_sideboard(wallet: Wallet, text: str, skip_unknown: bool) -> tuple[Decklist, dict[str, int]]:
    """Read a list and its sideboard. Where the game has no sideboards, that part of the list is skipped."""
    rows = text.splitlines()
    if len(text) > limits.MAX_TEXT or len(rows) > limits.MAX_LINES:
        raise Invalid(_("A deck list has %d lines at most.") % limits.MAX_LINES, "text")
    names = names_of(wallet.game)
    title, zones, unknown = _read_rows(names, rows, with_sideboard=wallet.game.sideboard_size > 0)
    lines = [*zones["main"], *zones["side"]]
    if unknown and not (skip_unknown and lines):
        sentences = [_no_such_card(names, place, *each) for place, each in enumerate(unknown[:LINES_NAMED])]
        raise Invalid(sentences[0], fields={"text": sentences}, unknown=len(unknown), recognised=len(lines))
    if not lines:
        raise Invalid(_("The list names no cards. Write one on each line, such as “2 Card Name”."), "text")
    owned = usable_copies(wallet, {face.code for line in lines for face in line.faces})
    cards = _choose_printings(wallet.game, zones["main"], owned, Counter())
    sideboard = _choose_printings(wallet.game, zones["side"], owned, cards)
    return Decklist(title[: limits.MAX_NAME], dict(cards)), dict(sideboard)


def _read_rows(
    names: Names, rows: list[str], with_sideboard: bool
) -> tuple[str, dict[str, list[Line]], list[tuple[int, str]]]:
    """Return the deck's name, its lines by zone, and the number and text of each line that names no card."""
    title, zone = "", "main"
    zones: dict[str, list[Line]] = {"main": [], "side": []}
    unknown: list[tuple[int, str]] = []
    filled = [(number, row) for number, row in enumerate(map(one_line, rows), 1) if row]
    for (number, row), (_next, below) in pairwise([*filled, (0, "")]):
        marked = with_sideboard and row.startswith("SB:")
        row = row.removeprefix("SB:").lstrip() if marked else row
        line = _read_line(names, row) if len(row) <= LONGEST_LINE else None
        if line is None and SIDEBOARD.fullmatch(row[:LONGEST_LINE]):
            zone = "side" if with_sideboard and "maybe" not in row.casefold() else "skipped"
        elif line is None and row.casefold() in ("deck", "main", "mainboard", "[main]"):
            zone = "main"
        elif zone == "skipped":
            continue
        elif line:
            zones["side" if marked else zone].append(line)
        elif not (title or any(zones.values()) or unknown) and (named := TITLE.fullmatch(row)):
            title = named[1]
        elif not _is_heading(names, row, below):
            unknown.append((number, row))
    return title, zones, unknown


def _is_heading(names: Names, row: str, below: str) -> bool:
    if len(row) > LONGEST_LINE or COMMENTED_CARD.match(row):
        return False
    if COMMENT.match(row) or HEADING.fullmatch(row):
        return True
    if not ((counted := COUNTED_HEADING.fullmatch(row)) and re.match(r"\W*\d", below)):
        return False
    label = letters_of(counted[1])
    return bool(KINDS_OF_CARD.fullmatch(label[:40])) or not names.groups.isdisjoint(_singulars(label))


def _singulars(word: str) -> set[str]:
    return {word, word.removesuffix("s"), word.removesuffix("es"), re.sub(r"ies$", "y", word)}


def _read_line(names: Names, row: str) -> Line | None:
    if faces := names.named(row):
        return Line(1, faces)
    if COMMENT.match(row) and not COMMENTED_CARD.match(row):
        return None
    text = BULLET.sub("", row)
    if faces := names.named(text):
        return Line(1, faces)
    if line := _counted_line(names, text, loosely=False):
        return line
    return (
        None
        if HEADING.fullmatch(text) or SIDEBOARD.fullmatch(text)
        else _counted_line(names, text, loosely=True)
    )


def _counted_line(names: Names, text: str, loosely: bool) -> Line | None:
    for pattern in COUNTED:
        if (found := pattern.fullmatch(text)) and (faces := names.find(found["card"], loosely)):
            return Line(int(found["count"]), faces)
    # After anything more than a name, a bare number is the card's number in its set.
    if (found := BARE_COUNT_LAST.fullmatch(text)) and (faces := names.named(found["card"])):
        return Line(int(found["count"]), faces)
    return Line(1, faces) if (faces := names.find(text, loosely)) else None


def _choose_printings(
    game: Game, lines: list[Line], owned: Mapping[str, int], used: Counter[str]
) -> Counter[str]:
    """Count the copies of each card. Where a name fits several, owned copies not yet `used` come first."""
    cards: Counter[str] = Counter()
    for wanted, faces in sorted(lines, key=lambda line: len(line.faces)):
        held = [face for face in faces if allowed_copies(game, face, owned[face.code])]
        for face in held:
            room = allowed_copies(game, face, owned[face.code]) - cards[face.code] - used[face.code]
            cards[face.code] += (taken := max(min(room, wanted), 0))
            wanted -= taken
        cards[(held or faces)[0].code] += wanted
    return +cards


def _no_such_card(names: Names, place: int, number: int, row: str) -> str:
    sentence = _("Line %(number)d: no card matches “%(text)s”.") % {"number": number, "text": row[:80]}
    if place >= LINES_GUESSED_AT:
        return sentence
    known = [faces[0].name for faces in names.by_name.values() if not faces[0].retired]
    return sentence + did_you_mean(re.sub(r"^\W*\d+x? ", "", row[:80]), known)
