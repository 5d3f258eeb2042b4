"""What is the same for every player's binder, worked out once for each revision of the game."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache
from typing import Any

from cardfiles.words import folded
from collecting.display import CardFace, game_cards
from collecting.models import Game

NO_SET = "-"  # stands for the cards that are in none

SORTS: dict[str, Callable[[CardFace], Any]] = {
    "number": lambda face: face.retired,  # otherwise the creator's order
    "name": lambda face: as_typed(face.name),
    "rarity": lambda face: -face.rarity.rank,
    "cost": lambda face: (face.cost, as_typed(face.name)),
}
ACCENTS = dict.fromkeys(range(0x300, 0x370))


def as_typed(text: str) -> str:
    """Folded, and without the accents that a player may have no key for."""
    return folded(unicodedata.normalize("NFKD", text).translate(ACCENTS))


def set_of(face: CardFace) -> str:
    return face.set or NO_SET


class Index:
    """Of some cards, retired ones too. Shared between requests, so not to be changed."""

    def __init__(self, faces: Iterable[CardFace]) -> None:
        self.faces = list(faces)
        self.retired = {face.id for face in self.faces if face.retired}
        self._orders: dict[str, list[CardFace]] = {}

    def ordered(self, sort: str) -> list[CardFace]:
        if sort not in self._orders:
            self._orders[sort] = sorted(self.faces, key=SORTS[sort])
        return self._orders[sort]

    @cached_property
    def words(self) -> dict[int, str]:
        return {
            f.id: as_typed(
                f"{f.name} {f.code} {f.type} {f.text} {f.ability_text} {f.set} {f.style} {f.artist}"
            )
            for f in self.faces
        }

    @cached_property
    def groups(self) -> dict[int, tuple[str, str]]:
        """The set and rarity of each of today's cards."""
        return {face.id: (set_of(face), face.rarity.name) for face in self.faces if not face.retired}

    @cached_property
    def totals(self) -> Counter[tuple[str, str]]:
        return Counter(self.groups.values())

    @cached_property
    def covers(self) -> dict[str, CardFace]:
        """Each set, in the creator's order, with its rarest card."""
        covers: dict[str, CardFace] = {}
        for face in self.faces:
            if not face.retired and face.rarity.rank > covers.setdefault(set_of(face), face).rarity.rank:
                covers[set_of(face)] = face
        return covers

    @cached_property
    def set_choices(self) -> list[str]:
        """Empty where every card is in the same set, so that there is nothing to choose."""
        return list(self.covers) if len(self.covers) > 1 else []


def binder_index(game: Game) -> Index:
    return _read(game, game.revision)


@lru_cache(maxsize=16)
def _read(game: Game, revision: str) -> Index:
    return Index(game_cards(game).by_id.values())
