"""One player's view of a game's cards: what they hold and wish for, searched and filtered."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from rest_framework import serializers

from collecting.binder.index import SORTS, Index, as_typed, binder_index, set_of
from collecting.faces import Face, showcase
from collecting.models import Game, Wallet
from duel.stats import TOP_COST
from guards import sql
from guards.refusals import Invalid, NotFound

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

    @property
    def narrowed(self) -> bool:
        return bool(self.q or self.set or self.rarity or self.cost is not None)


class FiltersSerializer(serializers.Serializer[Any]):
    q = serializers.CharField(required=False, max_length=300, help_text="Words that a card must all have.")
    set = serializers.CharField(required=False, trim_whitespace=False, help_text="“-” for cards in no set.")
    rarity = serializers.CharField(required=False, trim_whitespace=False)
    cost = serializers.IntegerField(
        required=False, min_value=0, max_value=TOP_COST, help_text=f"{TOP_COST} takes in all dearer cards."
    )
    show = serializers.ChoiceField(list(SHOWS), required=False)
    sort = serializers.ChoiceField(list(SORTS), required=False)


def read_filters(query: QueryDict, **defaults: str) -> Filters:
    asked = FiltersSerializer(
        data={name: value for name, value in query.dict().items() if str(value).strip()}
    )
    if not asked.is_valid():
        raise Invalid.of_fields({name: list(map(str, errors)) for name, errors in asked.errors.items()})
    return Filters(**{**defaults, **asked.validated_data})


def find_face(game: Game, code: str) -> Face:
    if face := showcase(game).by_code.get(code):
        return face
    raise NotFound(_("This game has no such card."))


def owns_everything(wallet: Wallet) -> bool:
    return wallet.user_id == wallet.game.owner_id


class Pocket(NamedTuple):
    """A card's place in a binder."""

    face: Face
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
        """By card id. For the creator too, these are the copies that really came to them."""
        held = "SELECT card_id, copies FROM collecting_holding WHERE wallet_id = %s AND copies > 0"
        return dict(sql.run(held, [self.wallet.pk]))

    @cached_property
    def wished(self) -> set[int]:
        return set(self.wallet.wishes.values_list("card_id", flat=True))

    def pocket(self, face: Face) -> Pocket:
        copies = self.copies.get(face.id, 0)
        owned = copies > 0 or (self.owns_everything and not face.retired)
        return Pocket(face, copies, owned, face.id in self.wished)

    def browse(self, filters: Filters) -> list[Face]:
        faces = self._shown(self.index.ordered(filters.sort), filters.show)
        if filters.set:
            faces = [face for face in faces if set_of(face) == filters.set]
        if filters.rarity:
            faces = [face for face in faces if face.rarity.name == filters.rarity]
        if filters.cost is not None:
            faces = [face for face in faces if min(face.cost, TOP_COST) == filters.cost]
        for word in set(as_typed(filters.q).split()):
            words = self.index.words
            faces = [face for face in faces if word in words[face.id]]
        return faces

    def _shown(self, faces: list[Face], show: str) -> list[Face]:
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
