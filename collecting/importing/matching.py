"""Decides which of the game's cards each row of a card list is.

A row is the card whose id or number and name it has. It keeps its card through a new number or name only
when the rest makes that plain. In doubt it is a new card, since that takes nothing from a player.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import islice

from cardfiles.cardlist import Entry
from cardfiles.words import folded

_DETAILS = ("rarity", "type", "kind", "style", "cost", "power", "ability", "text", "flavour", "artist")
_MOST_COMPARED = 100
_LEADING_ZEROS = re.compile(r"(?<!\d)0+(?=\d)")


@dataclass(slots=True)
class Printing:
    """A row of the file or a card of the game, ready to be compared."""

    code: str
    id: str  # the file's own id for it, if any
    name: str
    set: str
    number: str
    values: Entry
    # Cards that last came in one file, in one set, share this.
    origin: Hashable = None
    deleted: bool = False

    @classmethod
    def of(cls, code: str, id: str, values: Entry, list_number: int = 0, deleted: bool = False) -> "Printing":
        name, set_name, number = (folded(values.get(key) or "") for key in ("name", "set", "number"))
        number = _LEADING_ZEROS.sub("", number.lstrip("#"))
        return cls(code, id, name, set_name, number, values, (list_number, set_name), deleted)


Key = Callable[[Printing], Hashable]
Test = Callable[[Printing, Printing], bool]


class Matching:
    """Pairs rows with cards. `cards` are as a file last gave them; `edited` are the same as they are now."""

    def __init__(self, rows: list[Printing], cards: list[Printing], edited: list[Printing]) -> None:
        self.rows = rows
        self.pairs: dict[str, str] = {}  # a row's code to its card's
        self._taken: set[str] = set()
        self._row_ids = {row.id for row in rows}
        self._updated, self.unrelated = _kinship(rows, cards)
        names = Counter(card.name for card in cards)
        self._mostly_new = len(rows) > 3 and 2 * sum(row.name in names for row in rows) < len(rows)
        cards, edited = ([c for c in each if c.origin not in self.unrelated] for each in (cards, edited))
        for these in (cards, edited):
            self._pair(these, lambda each: each.id and (each.id, each.name), lambda row, card: True)
            self._pair(these, lambda each: each.number and (each.number, each.name), _may_be)
            self._pair(these, lambda each: each.name, self._same_by_name)
        self._anchored = {card.origin for card in cards if card.code in self._taken}
        self._pair(cards, lambda each: each.name, self._renumbered)
        self._pair(cards, lambda each: each.id, _renamed_under_its_id)
        self._pair(cards, lambda each: each.number, self._renamed_under_its_number)
        self._pair(cards, lambda each: each.values.get("text") or each.name[:3], self._renamed)

    def _pair(self, cards: list[Printing], key: Key, test: Test) -> None:
        """Pair each free row with the likest free card that has its key and passes the test."""
        rows = [row for row in self.rows if row.code not in self.pairs and key(row)]
        free: dict[Hashable, dict[str, Printing]] = defaultdict(dict)
        for card in cards if rows else ():
            if card.code not in self._taken:
                # Under its set too, so that a number which hundreds of sets share is still found quickly.
                free[key(card), card.set][card.code] = free[key(card), None][card.code] = card
        # Rows that have not changed choose first.
        for only_unchanged in (True, False):
            for row in (row for row in rows if row.code not in self.pairs):
                near = (free.get((key(row), set_name), {}).values() for set_name in (row.set, None))
                found = {c.code: c for each in near for c in islice(each, _MOST_COMPARED) if test(row, c)}
                best, differing = self._likest(row, found.values())
                if best and not (only_unchanged and differing):
                    self.pairs[row.code] = best.code
                    self._taken.add(best.code)
                    del free[key(best), best.set][best.code], free[key(best), None][best.code]

    def _likest(self, row: Printing, cards: Iterable[Printing]) -> tuple[Printing | None, int]:
        """Return the card that differs from the row in the fewest details, and in how many."""
        best, fewest = None, 0
        for card in sorted(cards, key=lambda card: (card.origin not in self._updated, card.code != row.code)):
            differing = _compared(row, card)[1] + bool(row.set and row.set != card.set)
            if best is None or differing < fewest:
                best, fewest = card, differing
            if not differing:
                break
        return best, fewest

    def _same_by_name(self, row: Printing, card: Printing) -> bool:
        if (row.number and card.number) or not _may_be(row, card):
            return False
        # In a list of other cards, a shared name is a coincidence unless the details agree.
        return card.origin in self._updated or not self._mostly_new or not _compared(row, card)[1]

    def _renumbered(self, row: Printing, card: Printing) -> bool:
        if row.id and card.id and card.id not in self._row_ids and card.origin not in self._anchored:
            return False  # a list with other ids throughout
        compared, differing = _compared(row, card)
        another_look = any(_differ(row, card, key) for key in ("style", "kind"))
        plain = (compared < 2 or 2 * differing <= compared) and not another_look
        return card.origin in self._updated and _in_one_set(row, card) and plain

    def _renamed_under_its_number(self, row: Printing, card: Printing) -> bool:
        if not _may_be(row, card):
            return False
        compared, differing = _compared(row, card)
        in_place = card.origin in self._updated or bool(row.set and row.set == card.set)
        if _alike(row.name, card.name, 0.7):
            return in_place or not differing
        agrees = not differing or 2 * differing < compared
        return agrees and not card.deleted and (in_place or _same_text(row, card))

    def _renamed(self, row: Printing, card: Printing) -> bool:
        """Recognise a new name in a list without ids or numbers: by its text, or as a mended spelling."""
        if row.number or row.id or card.origin not in self._updated or not _in_one_set(row, card):
            return False
        if _compared(row, card)[1] or card.deleted:
            return False
        return _same_text(row, card) or _alike(row.name, card.name, 0.85)


def _kinship(rows: list[Printing], cards: list[Printing]) -> tuple[set[Hashable], set[Hashable]]:
    """Find the origins of which the file is a later version, and those whose numbers it reuses."""
    index: dict[tuple[tuple[str, str], str | None], list[Printing]] = defaultdict(list)
    for row in rows if cards else ():
        for key in (*_places(row), ("any name", row.name)):
            index[key, row.set].append(row)
            index[key, None].append(row)

    def rows_at(key: tuple[str, str], card: Printing) -> list[Printing]:
        sets = (card.set, "") if card.set else (None,)
        return [row for each in sets for row in index.get((key, each), [])[:_MOST_COMPARED]]

    tallies: dict[Hashable, Counter[str]] = defaultdict(Counter)
    for card in cards:
        tally = tallies[card.origin]
        tally["cards"] += 1
        tally["named"] += bool(rows_at(("any name", card.name), card))
        there = [row for place in _places(card) for row in rows_at(place, card)]
        if any(row.name == card.name for row in there):
            tally["in place"] += 1
        elif there:
            tally["displaced"] += 1
            compared, differing = _compared(there[0], card)
            tally["translated"] += compared > 1 and not differing and bool(there[0].id or there[0].set)
    updated, unrelated = set(), set()
    for origin, tally in tallies.items():
        most = 2 * tally["named"] > tally["cards"] or 2 * tally["in place"] >= tally["cards"]
        if most and (tally["named"] > 1 or len(rows) <= 2):
            updated.add(origin)
        elif tally["displaced"] > max(1, tally["in place"], tally["translated"]):
            unrelated.add(origin)
    return updated, unrelated


def _places(printing: Printing) -> Iterable[tuple[str, str]]:
    """List what gives it its place in a list: its id and number, or failing those its name."""
    places = [(kind, key) for kind, key in (("id", printing.id), ("number", printing.number)) if key]
    return places or [("name", printing.name)]


def _in_one_set(row: Printing, card: Printing) -> bool:
    return row.set == card.set or not (row.set and card.set)


def _may_be(row: Printing, card: Printing) -> bool:
    """Say whether nothing rules out that they are one card: two ids or two sets would."""
    return _in_one_set(row, card) and not (row.id and card.id)


def _renamed_under_its_id(row: Printing, card: Printing) -> bool:
    return _in_one_set(row, card) and (not card.deleted or _alike(row.name, card.name, 0.7))


def _differ(row: Printing, card: Printing, key: str) -> bool:
    one, other = row.values.get(key), card.values.get(key)
    if one == other or one in (None, "") or other in (None, ""):
        return False
    return folded(str(one)) != folded(str(other))


def _compared(row: Printing, card: Printing) -> tuple[int, int]:
    """Count the details that both give, and those of them that differ."""
    keys = [
        key
        for key in _DETAILS
        if row.values.get(key) not in (None, "") and card.values.get(key) not in (None, "")
    ]
    own, others = row.values.get("attributes") or {}, card.values.get("attributes") or {}
    shared = own.keys() & others.keys()
    differing = sum(_differ(row, card, key) for key in keys) + sum(own[key] != others[key] for key in shared)
    return len(keys) + len(shared), differing


def _same_text(row: Printing, card: Printing) -> bool:
    return bool(row.values.get("text")) and row.values["text"] == card.values.get("text")


def _alike(one: str, other: str, ratio: float) -> bool:
    """Say whether two names are spellings of one. "Imp 2" and "Imp 3", or "Imp II" and "Imp III", are not."""
    ordinals = (re.findall(r"\d+|\b[ivx]+\b|\b\w$", name) for name in (one, other))
    return next(ordinals) == next(ordinals) and SequenceMatcher(None, one, other).ratio() >= ratio
