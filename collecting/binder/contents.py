"""One player's view of a game's cards: what they hold and wish for, searched and filtered."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext_lazy

from collecting.attributes.finding import having
from collecting.binder.index import Index, as_typed, attributes_of, binder_index, set_of
from collecting.display import CardFace
from collecting.holdings import owns_everything
from collecting.models import Holding, Wallet, Wish
from duel.stats import TOP_COST

HELD = Holding.objects.filter(copies__gt=0).values_list("card_id", "copies")
WISHED = Wish.objects.values_list("card_id", flat=True)
SHOWS = {
    "all": gettext_lazy("All"),
    "owned": gettext_lazy("Owned"),
    "held": gettext_lazy("Pulled"),  # differs from "owned" only for the creator
    "missing": gettext_lazy("Missing"),
    "wished": gettext_lazy("Wished"),
}


@dataclass(frozen=True)
class Filters:
    q: str = ""
    set: str = ""
    rarity: str = ""
    cost: int | None = None
    show: str = "all"
    sort: str = "number"
    attribute: tuple[str, ...] = ()

    @property
    def narrowed(self) -> bool:
        return bool(self.q or self.set or self.rarity or self.attribute or self.cost is not None)


class Pocket(NamedTuple):
    """A card's place in a binder."""

    face: CardFace
    copies: int
    owned: bool
    wished: bool


class Binder:
    def __init__(self, wallet: Wallet, index: Index | None = None) -> None:
        self.wallet = wallet
        self.index = index or binder_index(wallet.game)
        self.owns_everything = owns_everything(wallet)

    @cached_property
    def copies(self) -> dict[int, int]:
        """Count the copies held, by card id. The creator's are those that really came to them."""
        return dict(HELD.filter(wallet_id=self.wallet.pk))

    @cached_property
    def wished(self) -> set[int]:
        return set(WISHED.filter(wallet_id=self.wallet.pk))

    def pocket(self, face: CardFace) -> Pocket:
        copies = self.copies.get(face.id, 0)
        owned = copies > 0 or (self.owns_everything and not face.retired)
        return Pocket(face, copies, owned, face.id in self.wished)

    def browse(self, filters: Filters) -> list[CardFace]:
        faces = self._shown(self.index.ordered(filters.sort), filters.show)
        if filters.set:
            faces = [face for face in faces if set_of(face) == filters.set]
        if filters.rarity:
            faces = [face for face in faces if face.rarity.name == filters.rarity]
        if filters.cost is not None:
            faces = [
                face for face in faces if face.cost is not None and min(face.cost, TOP_COST) == filters.cost
            ]
        faces = having(faces, attributes_of, filters.attribute)
        for word in set(as_typed(filters.q).split()):
            words = self.index.words
            faces = [face for face in faces if word in words[face.id]]
        return faces

    def _shown(self, faces: list[CardFace], show: str) -> list[CardFace]:
        copies = self.copies
        # A deleted card stays in the binders of those who hold it, and of no one else.
        if gone := self.index.retired - copies.keys():
            faces = [face for face in faces if face.id not in gone]
        if show == "wished":
            return [face for face in faces if face.id in self.wished]
        if show == "missing":
            return [] if self.owns_everything else [face for face in faces if face.id not in copies]
        if show == "held" or (show == "owned" and not self.owns_everything):
            return [face for face in faces if face.id in copies]
        return faces
