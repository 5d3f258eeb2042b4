"""What a file holds, in the game file's form, with an account of every row."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, NamedTuple

from cardfiles import limits
from cardfiles.attributes import as_attribute_text, is_about_a_copy, typed_attributes
from cardfiles.codes import Identity, identities
from cardfiles.errors import UnreadableFile
from cardfiles.fields import card_from, cell_text, is_formula_error, is_plain_figure
from cardfiles.words import folded, one_line, quoted, some

NO_RARITY = "No rarity"
Entry = dict[str, Any]
_TWINS_COMPARED = 20


class Row(NamedTuple):
    place: str
    outcome: Literal["card", "merged", "skipped"]
    code: str = ""
    rarity: str = ""
    reason: str = ""


class Pictures(NamedTuple):
    """Where a card's pictures are: each is an address, a file's name, or empty."""

    front: str = ""
    back: str = ""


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


class _Facts(NamedTuple):
    """What one row says of its card."""

    texts: Mapping[str, str]
    extras: Mapping[str, object]

    def agrees_with(self, other: "_Facts") -> bool:
        """Say whether no cell that both rows fill differs, apart from a collector's notes on a copy."""
        pairs = [(text, other.texts.get(key, "")) for key, text in self.texts.items() if key != "packs"]
        pairs += [
            (as_attribute_text(value), as_attribute_text(other.extras.get(name)))
            for name, value in self.extras.items()
            if not is_about_a_copy(name)
        ]
        return all(folded(one).rstrip(".") == folded(two).rstrip(".") for one, two in pairs if one and two)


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
        self.identities: dict[str, Identity] = {}
        self.pictures: dict[str, Pictures] = {}
        # Every attribute that the file has a value for, in the file's order.
        self.attribute_names: list[str] = []
        # The options that would change what this file gives: "foils" and "link_printings".
        self.offers: set[str] = set()
        self.deals_foils = False
        # The headers of the cost and the power, which name the attributes that keep them as written.
        self.titles = {"cost": "cost", "power": "power"}
        self.decimal_commas = False
        # How many cards the whole list has, if the file is one page of it; 0 if it does not say how many.
        self.whole_list: int | None = None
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
        self._sets: dict[str, str] = {}
        self._places: dict[str, str] = {}
        self._extras: dict[str, dict[str, object]] = {}
        self._figures: dict[str, dict[str, str]] = {"cost": {}, "power": {}}
        self._twins: dict[Identity, list[tuple[Identity, _Facts]]] = defaultdict(list)
        self._rarities = {folded(name): name for name in self.known.rarities}

    @property
    def warnings(self) -> list[str]:
        noted = [f"{problem} ({len(places):,}): {some(places)}." for problem, places in self._notes.items()]
        if self.whole_list is None or 0 < self.whole_list <= len(self.rows):
            return noted
        share = f": it holds {len(self.rows):,} of {self.whole_list:,} cards" if self.whole_list else ""
        return [f"This is one page of a longer list{share}. The others are not fetched: import each.", *noted]

    def note(self, problem: str, place: str) -> None:
        """Collect one problem's places, so that it is reported once."""
        self._notes[problem][place] = None

    def all_cards(self) -> dict[str, Entry]:
        """Return the game's cards as they will be after the import."""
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

    def add(
        self, place: str, values: Mapping[str, object], extras: Mapping[str, object] | None = None
    ) -> str | None:
        """Account for one row, and return the code of its card, or None if the row was skipped.

        `values` are by card field. `extras` are the row's other cells, by header, which become attributes.
        """
        texts = self._texts(self.source + place, values)
        if not one_line(texts.get("name", "")):
            broken = is_formula_error(values.get("name"))
            self.skip(place, "its name is a formula's error" if broken else "it has no name")
            return None
        place, extras = self.source + place, dict(extras or {})
        card = card_from(place, texts, self.note)
        rarity = self.spelling(card.pop("rarity", ""))
        if rarity:
            card["rarity"] = rarity
        if card.get("set"):
            card["set"] = self.set_spelling(card["set"])
        identity = self._identity(place, card, _Facts(texts, extras))
        if code := self._codes.get(identity):
            self._merge(place, code, card)
            self.record(Row(place, "merged", code, rarity, f"it repeats {self._places[code]}"))
        else:
            code = self._known_code(place, identity, card) or identity.code
            if code in self.cards:
                code = identity.unmistakable_code
            self._codes[identity], self._places[code], self.identities[code] = code, place, identity
            self.cards[code] = card | {"code": code}
            self.record(Row(place, "card", code, rarity))
        self._keep(code, texts, extras)
        return code

    def set_attributes(self) -> None:
        """Give each card its attributes. Their types depend on every row, so this comes after the last."""
        for name, written in self._figures.items():
            if not all(is_plain_figure(text, name) for text in set(written.values())):
                for code, text in written.items():
                    self._extras[code] = {self.titles[name]: text} | self._extras.get(code, {})
        self.attribute_names, attributes = typed_attributes(
            self._extras, lambda problem, code: self.note(problem, self._places[code]), self.decimal_commas
        )
        for code, card in self.cards.items() if self.attribute_names else ():
            if "variant_of" not in card:
                card["attributes"] = attributes.get(code, {})

    def _texts(self, place: str, values: Mapping[str, object]) -> dict[str, str]:
        texts = {}
        for key, value in values.items():
            if key != "name" and is_formula_error(value):
                self.note(f"The {key} is a formula's error, and was not read", f"{place} {quoted(value)}")
            else:
                texts[key] = cell_text(place, key, value)
        self._text.spend(sum(map(len, texts.values())))
        name, subtitle = texts.get("name"), texts.pop("subtitle", "").strip("-–—")
        if name and subtitle and not folded(name).rstrip(")").endswith(folded(subtitle)):
            texts["name"] = f"{name}, {subtitle}"
        return texts

    def _keep(self, code: str, texts: Mapping[str, str], extras: dict[str, object]) -> None:
        """Hold what a row gives beside its fields. Where rows repeat a card, the first to give it wins."""
        self._text.spend(sum(len(value) for value in extras.values() if isinstance(value, str)))
        if extras:
            kept = self._extras.setdefault(code, extras)
            kept |= {name: value for name, value in extras.items() if name not in kept}
        for name, written in self._figures.items():
            if texts.get(name):
                written.setdefault(code, texts[name])
        if texts.get("picture") or texts.get("back_picture"):
            self.pictures.setdefault(code, Pictures(texts.get("picture", ""), texts.get("back_picture", "")))

    def spelling(self, rarity: str) -> str:
        """Return one spelling for "Rare", "rare" and "RARE": the game's, else the file's first."""
        spelling = self._rarities.setdefault(folded(rarity), rarity) if rarity else ""
        limits.at_most(len(self._rarities), limits.RARITIES, "different rarities")
        return spelling

    def set_spelling(self, name: str) -> str:
        """Return one spelling for a set that the file writes as "Ember" and as "EMBER"."""
        return self._sets.setdefault(folded(name), name)

    def _identity(self, place: str, card: Entry, row: _Facts) -> Identity:
        identity = identities(card)[0]
        if identity.by == "name":
            return self._among_namesakes(place, identity, card, row)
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

    def _among_namesakes(self, place: str, name: Identity, card: Entry, row: _Facts) -> Identity:
        """Identify a row that has only its name: it repeats an earlier row unless they disagree."""
        twins = self._twins[name]
        for identity, earlier in twins[:_TWINS_COMPARED]:
            if row.agrees_with(earlier):
                return identity
        identity = name
        if twins:
            self.note("Kept as a card of its own, as it differs from another of its name", place)
            first = self.cards[self._codes[name]]
            labels = [
                card[key]
                for key in ("set", "rarity", "style")
                if card.get(key) not in ("", None, first.get(key))
            ]
            identity = Identity("name", f"{name.key}\t{folded(labels[0]) if labels else ''}")
            if not labels or identity in self._codes:
                identity = Identity("name", f"{name.key}\t{len(twins) + 1}\t")
        twins.append((identity, row))
        return identity

    def _known_code(self, place: str, identity: Identity, card: Entry) -> str | None:
        """Find the game's code for a card that came in another way: typed in, or from a file without ids."""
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
