"""What a file holds, in the game file's form, with an account of every row."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, NamedTuple

from cardfiles import limits
from cardfiles.codes import Identity, identities
from cardfiles.errors import UnreadableFile
from cardfiles.fields import as_text, card_from
from cardfiles.words import folded, one_line, quoted, some

NO_RARITY = "No rarity"
Entry = dict[str, Any]


class Row(NamedTuple):
    place: str
    outcome: Literal["card", "merged", "skipped"]
    code: str = ""
    rarity: str = ""
    reason: str = ""


@dataclass
class Known:
    """What the game has already: a file may update it, or refer to it without repeating it."""

    cards: dict[str, Entry] = field(default_factory=dict)
    packs: dict[str, Entry] = field(default_factory=dict)
    boxes: dict[str, Entry] = field(default_factory=dict)
    rarities: list[str] = field(default_factory=list)

    @cached_property
    def codes_by_identity(self) -> dict[Identity, list[str]]:
        index = defaultdict(list)
        for code, card in self.cards.items():
            for identity in identities({**card, "code": ""}):
                index[identity].append(code)
        return dict(index)


@dataclass
class Columns:
    """How a table was read, so that a person can correct it."""

    headers: list[str]
    mapping: dict[str, int]
    sample: list[list[str]]
    sheets: list[str] = field(default_factory=list)
    sheet: str = ""


class CardList:
    """Cards and decks by code, packs and boxes by slug. A card holds only the fields that its file gives."""

    def __init__(self, known: Known | None = None) -> None:
        self.known = known or Known()
        self.formats: list[str] = []
        self.cards: dict[str, Entry] = {}
        self.decks: dict[str, Entry] = {}
        self.packs: dict[str, Entry] = {}
        self.boxes: dict[str, Entry] = {}
        self.rows: list[Row] = []
        self.columns: Columns | None = None
        # A format's own ranking of its rarities, commonest first, where the names would mislead.
        self.rarity_order: list[str] = []
        self.assumed: list[str] = []
        self.unsupported: list[str] = []
        # Which file of a zip is being read, as a prefix for places.
        self.source = ""
        self.pack_entries = limits.Allowance(limits.PACK_ENTRIES, "cards on its boosters' sheets")
        self._text = limits.Allowance(limits.UNPACKED_BYTES, "characters of card text")
        self._notes: dict[str, dict[str, None]] = defaultdict(dict)
        self._codes: dict[Identity, str] = {}
        self._places: dict[str, str] = {}
        self._rarities = {folded(name): name for name in self.known.rarities}

    @property
    def warnings(self) -> list[str]:
        return [f"{problem} ({len(places):,}): {some(places)}." for problem, places in self._notes.items()]

    def note(self, problem: str, place: str) -> None:
        """Collects one problem's places, so that it is reported once."""
        self._notes[problem][place] = None

    def all_cards(self) -> dict[str, Entry]:
        """The game's cards as they will be after the import."""
        known = self.known.cards
        return known | {
            code: {"rarity": NO_RARITY, **known.get(code, {}), **card} for code, card in self.cards.items()
        }

    def outcomes(self) -> Counter[str]:
        return Counter(row.outcome for row in self.rows)

    def skip(self, place: str, reason: str) -> None:
        self.record(Row(self.source + place, "skipped", reason=reason))

    def record(self, row: Row) -> None:
        self.rows.append(row)
        limits.at_most(len(self.rows), limits.ROWS, "rows")

    def add(self, place: str, values: Mapping[str, object]) -> str | None:
        """Accounts for one row. Returns the code of its card, or None if the row was skipped."""
        texts = {key: as_text(value) for key, value in values.items()}
        self._text.spend(sum(map(len, texts.values())))
        if not one_line(texts.get("name", "")):
            self.skip(place, "it has no name")
            return None
        place = self.source + place
        card = card_from(place, texts, self.note)
        rarity = self.spelling(card.pop("rarity", ""))
        if rarity:
            card["rarity"] = rarity
        identity = self._identity(place, card)
        if code := self._codes.get(identity):
            self._merge(place, code, card)
            self.record(Row(place, "merged", code, rarity, f"it repeats {self._places[code]}"))
            return code
        code = self._known_code(place, identity, card) or identity.code
        if code in self.cards:
            code = identity.unmistakable_code
        self._codes[identity], self._places[code] = code, place
        self.cards[code] = card | {"code": code}
        self.record(Row(place, "card", code, rarity))
        return code

    def spelling(self, rarity: str) -> str:
        """One spelling for "Rare", "rare" and "RARE": the game's, else the file's first."""
        spelling = self._rarities.setdefault(folded(rarity), rarity) if rarity else ""
        limits.at_most(len(self._rarities), limits.RARITIES, "different rarities")
        return spelling

    def _identity(self, place: str, card: Entry) -> Identity:
        identity = identities(card)[0]
        first = self.cards.get(self._codes.get(identity, ""))
        if not first or folded(first["name"]) == folded(card["name"]):
            return identity
        if identity.by == "id":
            raise UnreadableFile(
                f"{place}: the id {quoted(identity.key)} belongs to {quoted(card['name'])} here, but to "
                f"{quoted(first['name'])} in {self._places[first['code']]}. Give each card its own id, "
                "or choose another column as the code."
            )
        self.note("Kept as a card of its own, though another card has the same set and number", place)
        return Identity("number", f"{identity.key}\t{folded(card['name'])}")

    def _known_code(self, place: str, identity: Identity, card: Entry) -> str | None:
        """The game's code for this card, if it came in another way: typed in, or from a file without ids."""
        known = self.known.cards
        if not known or identity.code in known:
            return None
        for other in identities({**card, "code": ""}):
            # A better identity takes over only a code made from a weaker one; any other is another card's id.
            candidates = self.known.codes_by_identity.get(other, []) if other == identity else [other.code]
            codes = [
                code
                for code in candidates[:100]
                if code in known and code not in self.cards and _same_printing(known[code], card)
            ]
            if len(codes) > 1:
                self.note("The game has several cards of this name, and the first was taken", place)
            if codes:
                return codes[0]
        return None

    def _merge(self, place: str, code: str, repeat: Entry) -> None:
        card = self.cards[code]
        for key in ("rarity", "set"):
            if card.get(key) and repeat.get(key) and folded(card[key]) != folded(repeat[key]):
                problem = f"A repeat with another {key} was merged; add an id column to keep such cards apart"
                self.note(problem, f"{place} {quoted(card['name'])}")
        for key, value in repeat.items():
            if card.get(key) in (None, ""):
                card[key] = value


def _same_printing(one: Entry, other: Entry) -> bool:
    return all(
        folded(one[key]).lstrip("0") == folded(other[key]).lstrip("0")
        for key in ("name", "set", "number")
        if one.get(key) and other.get(key)
    )
