"""Forge's booster lines, such as `10 Common:!fromSheet("M21 Lands"), 3 Uncommon, 1 RareMythic`."""

import re
from collections import Counter
from dataclasses import dataclass, field
from decimal import Decimal

from boosters.limits import SLOTS_PER_LAYOUT, TEXT
from cardfiles import limits
from cardfiles.cardlist import CardList, Entry
from cardfiles.codes import slug_for
from cardfiles.errors import UnreadableFile
from cardfiles.products.packs import Layout, Sheet, Slot, only, put_booster, put_box
from cardfiles.products.values import as_count, as_number
from cardfiles.variants import as_foils
from cardfiles.words import folded, quoted, some

# How often each card of a rarity appears on the sheet of that name.
_SHEETS = {
    "common": {"C": 1},
    "uncommon": {"U": 1},
    "rare": {"R": 1},
    "mythic": {"M": 1},
    "basicland": {"L": 1},
    "special": {"S": 1},
    "timeshifted": {"S": 1},
    "raremythic": {"R": 2, "M": 1},
    "uncommonrare": {"U": 3, "R": 1},
    "uncommonraremythic": {"U": 4, "R": 2, "M": 1},
}
_CALL = re.compile(r"(\w+)\((.*)\)")
_PRODUCT_KEYS = re.compile(r"booster|foil|sheet|replace|prerelease|fatpack|starter|treatas", re.IGNORECASE)
_READ_KEYS = {"boosterslots", "boosterbox", "boostercovers", "chancereplacecommonwith"}


@dataclass
class Edition:
    # By lower-case key: the key as written, and its value.
    metadata: dict[str, tuple[str, str]]
    cards: dict[str, Entry] = field(default_factory=dict)
    letters: dict[str, str] = field(default_factory=dict)
    everything: Counter[str] = field(default_factory=Counter)
    sheets: dict[str, Counter[str]] = field(default_factory=dict)
    slots: dict[str, list[tuple[str, str]]] = field(default_factory=dict)
    filtering: limits.Allowance = field(
        default_factory=lambda: limits.Allowance(limits.VALUES, "cards to filter for its boosters")
    )

    def value(self, key: str) -> str:
        return self.metadata.get(key, ("", ""))[1]

    @property
    def code(self) -> str:
        return self.value("code")


def read_boosters(edition: Edition, into: CardList) -> None:
    title = edition.value("name") or edition.code or "Booster"
    unread = []
    for lower, (key, value) in edition.metadata.items():
        if lower.endswith("booster") and "chance" not in lower and "foil" not in lower and value:
            name = f"{title} {key[: -len('booster')]}".strip()
            pack = _Booster(edition, key, into).put(name, value)
            count = as_count(edition.value("boosterbox") or 0, "BoosterBox")
            if pack and count and lower in ("booster", "draftbooster"):
                put_box(into, slug_for(f"{name} box"), f"{name} Box", pack["slug"], count)
        elif _PRODUCT_KEYS.search(key) and lower not in _READ_KEYS and value:
            unread.append(quoted(key))
    if unread:
        into.unsupported.append(f"These lines of [metadata] have no counterpart here: {some(unread, 20)}.")


def _split(text: str, separator: str) -> list[str]:
    """Split text outside brackets and quotes."""
    parts = re.findall(rf'(?:"[^"]*"|\((?:"[^"]*"|[^)"])*+\)|[^{separator}])++', text)
    return [part.strip() for part in parts if part.strip()]


class _Booster:
    def __init__(self, edition: Edition, key: str, into: CardList) -> None:
        self.edition, self.key, self.into = edition, key, into
        self.sheets: dict[str, Sheet] = {}

    def put(self, name: str, line: str) -> Entry | None:
        parts = _split(line, ",")
        limits.at_most(len(parts), SLOTS_PER_LAYOUT, f"slots in {self.key}")
        slots = [self._slot(part) for part in parts]
        return put_booster(self.into, name, self.sheets, self._layouts(slots), self.edition.code)

    def _slot(self, part: str) -> Slot:
        count, _, wanted = part.partition(" ")
        if not count.isdecimal() or not wanted:
            raise UnreadableFile(
                f"{self.key}: expected a count and a slot, as in “10 Common”, not {quoted(part)}."
            )
        cards = as_count(count, f"{self.key}: a count")
        settings = self.edition.slots.get(folded(wanted.rstrip("+")))
        if settings is None:
            sheet = self._sheet(wanted)
            whole = wanted.lower().startswith("wholesheet")
            return only(sheet, len(self.sheets[sheet].cards) or 1 if whole else cards)
        self._note_foil(wanted)
        return Slot(cards, self._named_slot(wanted, settings))

    def _named_slot(self, name: str, settings: list[tuple[str, str]]) -> dict[str, Decimal]:
        """Weigh a named slot's sheets: each Replace takes its chance in turn, and Base gets what is left."""
        weights: dict[str, Decimal] = {}
        left, base = Decimal(1), ""
        for key, value in settings:
            if key.lower() == "replace":
                chance, sheet = self._chance(value, f"[{name}] Replace", name.endswith("+"))
                weights[sheet] = weights.get(sheet, 0) + min(chance, left)
                left -= min(chance, left)
            elif key.lower() == "base":
                base = self._sheet(value, name.endswith("+"))
            else:
                self.into.note("A slot's setting has no counterpart here", f"{quoted(key)} of {quoted(name)}")
        return weights | ({base: weights.get(base, 0) + left} if base else {})

    def _chance(self, text: str, where: str, foil: bool = False) -> tuple[Decimal, str]:
        chance, _, sheet = text.partition(" ")
        return min(as_number(chance.rstrip("Ff"), where), Decimal(1)), self._sheet(sheet, foil)

    def _layouts(self, slots: list[Slot]) -> list[Layout]:
        swap = self.edition.value("chancereplacecommonwith")
        common = next(
            (slot for slot in slots if any(s.lower().startswith("common") for s in slot.sheets)), None
        )
        if not swap or common is None or not common.cards:
            return [Layout(Decimal(1), slots)]
        chance, sheet = self._chance(swap, "ChanceReplaceCommonWith")
        swapped = [slot._replace(cards=slot.cards - 1) if slot is common else slot for slot in slots]
        return [Layout(1 - chance, slots), Layout(chance, [*swapped, only(sheet, 1)])]

    def _sheet(self, wanted: str, foil: bool = False) -> str:
        """Build the sheet that an expression describes, and return its name. A final "+" asks for foils."""
        if foil and self.into.deals_foils and not wanted.endswith("+"):
            wanted += "+"
        name = wanted[:TEXT].strip() or "Any"
        if name not in self.sheets:
            limits.at_most(len(self.sheets), limits.PACKS, f"sheets in {self.key}")
            expression, *sets = _split(wanted.rstrip("+"), " ") or ["Any"]
            cards = self._cards(_split(expression, ":"), sets)
            self.sheets[name] = Sheet(as_foils(cards, self.into) if wanted.endswith("+") else cards)
        self._note_foil(wanted)
        return name

    def _note_foil(self, wanted: str) -> None:
        if wanted.endswith("+") and not self.into.deals_foils:
            self.into.offers.add("foils")
            self.into.note("A foil slot deals the ordinary cards, with no foil finish", quoted(wanted))

    def _cards(self, operators: list[str], sets: list[str]) -> dict[str, int]:
        edition = self.edition
        edition.filtering.spend((len(operators) + 1) * len(edition.cards if sets else edition.everything))
        cards = dict(edition.everything)
        if sets:
            wanted = set(map(folded, sets))
            cards = {
                c: cards.get(c, 1)
                for c, card in edition.cards.items()
                if folded(card.get("set") or "") in wanted
            }
        # A print sheet replaces the set as the source; the other operators then filter it.
        for operator in operators:
            if operator.lower().startswith(("fromsheet(", "wholesheet(")):
                cards = dict(self._print_sheet(operator.partition("(")[2]))
        for operator in operators:
            negated = operator.startswith("!")
            factors = self._factors(operator.lstrip("!"), cards)
            if factors is None:
                self.into.note("An edition file does not say which cards fit this filter", quoted(operator))
                factors = {}
            cards = {c: n * (not factors.get(c) if negated else factors.get(c, 0)) for c, n in cards.items()}
        return {code: weight for code, weight in cards.items() if weight}

    def _factors(self, operator: str, cards: dict[str, int]) -> dict[str, int] | None:
        """Return what each card's weight is multiplied by, or None if the file cannot tell."""
        known = self.edition.cards
        if by_letter := _SHEETS.get(operator.lower().removesuffix("s")):
            letters = self.edition.letters
            return {c: by_letter.get(letters.get(c) or known[c]["rarity"][:1].upper(), 0) for c in cards}
        if operator.lower() == "any":
            return dict.fromkeys(cards, 1)
        call = _CALL.fullmatch(operator)
        function, argument = (call[1].lower(), call[2]) if call else ("", "")
        if function in ("fromsheet", "wholesheet"):
            return dict.fromkeys(self._print_sheet(argument), 1)
        if key := {"name": "name", "promo": "name", "fromsets": "set"}.get(function):
            listed = {
                folded(part.strip('"'))
                for part in _split(argument.strip('"') if key == "set" else argument, ",")
            }
            return {code: folded(known[code].get(key) or "") in listed for code in cards}
        return None

    def _print_sheet(self, argument: str) -> Counter[str]:
        name = folded(argument.strip('()" '))
        sheets = self.edition.sheets
        return sheets.get(name.removeprefix(folded(self.edition.code) + " ")) or sheets.get(name) or Counter()
