"""Works out what a card list changes: only what differs from what a file last said."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from cardfiles.cardlist import NO_RARITY, CardList, Entry
from cardfiles.words import folded, quoted
from collecting.editing import checks
from collecting.importing.memory import Memory
from collecting.models import Card

FIELDS = {each.name for each in Card._meta.fields if each.editable} - {
    "id",
    "game",
    "code",
    "rarity",
    "attributes",
    "variant_of",
}
_EMPTY = (None, "")


@dataclass
class Merge:
    """Compares the file with the memory and the game. With `overwrite`, the file wins over every edit."""

    file: CardList
    memory: Memory
    overwrite: bool
    # Cards to save, each with the name of its rarity in the game.
    cards: list[tuple[Card, str]] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)  # edits that differ from the file, and stay
    overwritten: list[str] = field(default_factory=list)  # edits that the file replaces
    left_deleted: list[str] = field(default_factory=list)

    def takes(
        self, place: str, said: Entry | None, name: str, given: Any, now: Any, last: Any = None
    ) -> bool:
        """Say whether the file's value replaces the game's. `last` is the last value in the game's terms."""
        if given == now or (given in _EMPTY and now in _EMPTY):
            return False
        if last is None and said:
            last = said.get(name)
        if not self.overwrite and (given == last or (given in _EMPTY and last in _EMPTY)):
            self.kept.append(f"{quoted(place)} ({name})")
            return False
        if said and name in said and now != last and not (now in _EMPTY and last in _EMPTY):
            self.overwritten.append(f"{quoted(place)} ({name})")
        return True

    def merge_cards(
        self, stored: dict[str, Card], ids: dict[str, str], names: dict[int, str], rarities: dict[str, str]
    ) -> None:
        """Fill `cards`, checked. `names` are the game's rarities by id; `rarities`, by the file's name."""
        position = max((card.position for card in stored.values()), default=-1)
        for code, entry in self.file.cards.items():
            card, said = stored.get(code), self.memory.cards.get(code)
            undone = said is None and code in self.memory.cards
            given = rarities.get(folded(entry.get("rarity", "")), "")
            if card and card.retired and not (undone or self.overwrite):
                self.left_deleted.append(quoted(card.name))
                if said:
                    continue  # so that what the file has changed meanwhile arrives once the card is restored
            elif card is None or card.retired:
                card = card or Card(code=code, position=(position := position + 1))
                for name in FIELDS & entry.keys():
                    setattr(card, name, entry[name])
                card.attributes = card.attributes | entry.get("attributes", {})
                if not (rarity := given or names.get(card.rarity_id, "")):
                    self.file.note(
                        f"Cards without a rarity were kept, under “{NO_RARITY}”", quoted(card.name)
                    )
                self.cards.append((card, rarity or NO_RARITY))
            else:
                self._update(card, entry, said, given, names[card.rarity_id], rarities)
            self._remember(code, entry, ids.get(code))
        self._number_the_list()
        for card, _rarity in self.cards:
            checks.check_fields(card)

    def _update(
        self, card: Card, entry: Entry, said: Entry | None, given: str, now: str, rarities: dict[str, str]
    ) -> None:
        place = card.name
        changes = {
            name: value
            for name, value in entry.items()
            if name in FIELDS and self.takes(place, said, name, value, getattr(card, name))
        }
        attributes, said_attributes = dict(card.attributes), (said or {}).get("attributes")
        own = entry.get("attributes", {})
        for name in [
            *own,
            *(name for name in card.attributes if name in self.file.attribute_names and name not in own),
        ]:
            if self.takes(place, said_attributes, name, own.get(name), attributes.get(name)):
                attributes[name] = own.get(name)
                changes["attributes"] = {key: value for key, value in attributes.items() if value is not None}
        last = rarities.get(folded((said or {}).get("rarity", "")))
        moves = bool(given) and self.takes(place, said, "rarity", given, now, last)
        if folded(changes.get("name", place)) != folded(place):
            self.file.note(
                "Renamed, as the rest of the row is the same card's",
                f"{quoted(place)} to {quoted(entry['name'])}",
            )
        for name, value in changes.items():
            setattr(card, name, value)
        if changes or moves:
            self.cards.append((card, given if moves else now))

    def _remember(self, code: str, entry: Entry, id: str | None) -> None:
        said = self.memory.cards.get(code) or {}
        values = {name: value for name, value in entry.items() if name in FIELDS or name == "rarity"}
        others = {k: v for k, v in said.get("attributes", {}).items() if k not in self.file.attribute_names}
        if attributes := others | entry.get("attributes", {}):
            values["attributes"] = attributes
        earlier = {name: value for name, value in said.items() if name != "attributes"}
        self.memory.cards[code] = earlier | values | ({"id": id} if id else {})

    def _number_the_list(self) -> None:
        """Give the file's cards one list number: the one that they have, if no other card has it."""
        lists = self.memory.lists
        own = Counter(lists[code] for code in self.file.cards if code in lists)
        everyone = Counter(lists.values())
        free = [number for number, cards in own.most_common(1) if cards == everyone[number]]
        lists.update(dict.fromkeys(self.file.cards, free[0] if free else max(everyone, default=0) + 1))
