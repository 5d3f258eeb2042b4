"""Works out what is the same for every player's binder, once for each revision of the game."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any

from cardfiles import words as spelling
from collecting.attributes import finding
from collecting.attributes.settings import as_text
from collecting.display import CardFace, bytes_of, game_cards
from collecting.models import Game
from collecting.models.visibility import by_revision
from collecting.sets.listing import in_set_order

NO_SET = "-"  # stands for the cards that are in none

SORTS: dict[str, Callable[[CardFace], Any]] = {
    # Cards without a number come last, in the creator's order.
    "number": lambda face: (not face.number, _number_order(face.number)),
    "name": lambda face: as_typed(face.name),
    "rarity": lambda face: -face.rarity.rank,
    "cost": lambda face: (face.cost is None, face.cost or 0, as_typed(face.name)),
}
ACCENTS = dict.fromkeys(range(0x300, 0x370))


def as_typed(text: str) -> str:
    """Fold text to what a player types, who may have no key for its accents or for letters such as Æ."""
    return spelling.as_typed(text)


def _number_order(number: str) -> list[tuple[str, int]]:
    """Split a collector number so that 4 sorts before 10a, and plain numbers before TG01."""
    return [
        (text, int(digits or -1))
        for text, digits in re.findall(r"(\D*)(\d*)", spelling.folded(number).lstrip("#"))
    ]


def _texts_in(attributes: finding.Values) -> str:
    return " ".join(as_text(value) for value in attributes.values() if isinstance(value, str | list))


def set_of(face: CardFace) -> str:
    return face.set or NO_SET


def attributes_of(face: CardFace) -> finding.Values:
    return face.attributes


class Index:
    """Sorts, searches and counts some cards, retired ones too. Requests share it, so do not change it."""

    def __init__(self, faces: Iterable[CardFace]) -> None:
        self.faces = list(faces)
        self.retired = {face.id for face in self.faces if face.retired}
        self._orders: dict[str, list[CardFace]] = {}

    @property
    def nbytes(self) -> int:
        """Estimate what the orders and the words to search will take, once they are asked for."""
        return bytes_of(self.faces) // 2

    def ordered(self, sort: str) -> list[CardFace]:
        if finding.is_attribute_sort(sort):  # not kept, since a request may name anything
            return finding.sorted_by(self.ordered("number"), attributes_of, sort)
        if sort not in self._orders:
            faces = sorted(self.faces, key=SORTS[sort])
            if sort == "number":
                # Each set counts from 1, so numbered cards stay with their set.
                sets = {name: place for place, name in enumerate(dict.fromkeys(f.set for f in self.faces))}
                numbered = {face.set for face in self.faces if face.number}
                faces.sort(
                    key=lambda face: (face.retired, sets[face.set] if face.set in numbered else len(sets))
                )
            self._orders[sort] = faces
        return self._orders[sort]

    @cached_property
    def words(self) -> dict[int, str]:
        return {
            f.id: as_typed(
                f"{f.name} {f.code} {f.type} {f.text} {f.ability_text} {f.set} {f.style} {f.artist} "
                f"{f.variant} {spelling.letters_of(f.name)} {_texts_in(f.attributes)}"
            )
            for f in self.faces
        }

    @cached_property
    def facets(self) -> list[finding.Facet]:
        """List the attributes to filter and sort by."""
        cards = [face.attributes for face in self.faces if not face.retired]
        return finding.facets(self.faces[0].design.attributes, cards) if cards else []

    @cached_property
    def has_costs(self) -> bool:
        return any(face.cost is not None for face in self.faces)

    @cached_property
    def groups(self) -> dict[int, tuple[str, str]]:
        """Return the set and rarity of each of today's cards, without the variants."""
        cards = (face for face in self.faces if not (face.retired or face.variant_of))
        return {face.id: (set_of(face), face.rarity.name) for face in cards}

    @cached_property
    def variant_sets(self) -> dict[int, str]:
        """Return the set of each of today's variants."""
        return {face.id: set_of(face) for face in self.faces if face.variant_of and not face.retired}

    @cached_property
    def variant_totals(self) -> Counter[str]:
        return Counter(self.variant_sets.values())

    @cached_property
    def totals(self) -> Counter[tuple[str, str]]:
        return Counter(self.groups.values())

    @cached_property
    def covers(self) -> dict[str, CardFace]:
        """Return each set, in the creator's order, with its rarest card."""
        covers: dict[str, CardFace] = {}
        for face in self.faces:
            if not face.retired and face.rarity.rank > covers.setdefault(set_of(face), face).rarity.rank:
                covers[set_of(face)] = face
        return covers

    @cached_property
    def set_choices(self) -> list[str]:
        """List the sets to filter by, or none if every card is in the same one."""
        return list(self.covers) if len(self.covers) > 1 else []


@by_revision
def binder_index(game: Game) -> Index:
    """Index all of the game's cards, with its sets in order."""
    return Index(in_set_order(game, game_cards(game).by_id.values()))
