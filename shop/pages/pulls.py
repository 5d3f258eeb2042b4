"""What came out of packs, arranged for showing."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from collecting.display import CardFace, GameCards, RarityLook

CEREMONY = {"normal": 0, "special": 1, "epic": 2}
MOST_HITS_DEALT = 6


@dataclass(unsafe_hash=True)  # it is counted before it is drawn
class Pulled:
    """One card, and the copies of it that were dealt."""

    face: CardFace
    copies: int = 0
    new: bool = False
    past_max: int = 0
    refund: int = 0

    def count(self, dealt: Mapping[str, Any]) -> "Pulled":
        self.copies += 1
        self.new |= dealt["mark"] == "new"
        self.past_max += dealt["mark"] == "max"
        self.refund += dealt["refund"]
        return self


def one_by_one(cards: Iterable[Mapping[str, Any]], shown: GameCards) -> list[Pulled]:
    """List a pack's cards in dealing order, under the names that they had on the day."""
    return [Pulled(_as_dealt(dealt, shown)).count(dealt) for dealt in cards]


def in_reveal_order(cards: Iterable[Pulled]) -> list[Pulled]:
    """Put Special cards after the plain ones, and Epic cards last."""
    return sorted(cards, key=lambda pulled: CEREMONY[pulled.face.rarity.reveal])


def _as_dealt(dealt: Mapping[str, Any], shown: GameCards) -> CardFace:
    face = shown.by_code[dealt["code"]]
    rarity = face.rarity
    if (face.name, rarity.name) == (dealt["name"], dealt["rarity"]):
        return face
    if rarity.name != dealt["rarity"]:
        same_name = (look for look in shown.rarities if look.name == dealt["rarity"])
        rarity = next(same_name, replace(rarity, name=dealt["rarity"]))
    return replace(face, name=dealt["name"], rarity=rarity)


@dataclass
class Pulls:
    """Any number of packs, added up."""

    shown: GameCards
    packs: int = 0
    _by_code: dict[str, Pulled] = field(default_factory=dict)

    def add(self, cards: Iterable[Mapping[str, Any]]) -> None:
        self.packs += 1
        for dealt in cards:
            if dealt["code"] not in self._by_code:
                self._by_code[dealt["code"]] = Pulled(_as_dealt(dealt, self.shown))
            self._by_code[dealt["code"]].count(dealt)

    @property
    def best_first(self) -> list[Pulled]:
        def worth(pulled: Pulled) -> tuple[int, int, bool]:
            return CEREMONY[pulled.face.rarity.reveal], pulled.face.rarity.rank, pulled.new

        return sorted(self._by_code.values(), key=worth, reverse=True)

    @property
    def hits(self) -> list[Pulled]:
        """Pick the few cards that deserve to be turned over by hand, the best last."""
        best = self.best_first[:MOST_HITS_DEALT]
        return [pulled for pulled in reversed(best) if pulled.face.rarity.reveal != "normal"]

    @property
    def rarities(self) -> list[tuple[RarityLook, int]]:
        counts: Counter[RarityLook] = Counter()
        for pulled in self.best_first:
            counts[pulled.face.rarity] += pulled.copies
        return list(counts.items())

    @property
    def cards(self) -> int:
        return sum(pulled.copies for pulled in self._by_code.values())

    @property
    def new(self) -> int:
        return sum(pulled.new for pulled in self._by_code.values())

    @property
    def refund(self) -> int:
        return sum(pulled.refund for pulled in self._by_code.values())
