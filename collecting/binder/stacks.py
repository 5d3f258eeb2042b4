"""Stacks a card's variants under it, so that the binder has one place for each card."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from collecting.binder.contents import Binder, Filters, Pocket
from collecting.binder.index import binder_index
from collecting.display import CardFace
from collecting.models import Game
from collecting.models.visibility import by_revision

MOST_UNDER = 4


class Stack(NamedTuple):
    top: Pocket
    under: tuple[Pocket, ...]
    more: int = 0  # further variants, which the card's own page lists


def by_base(faces: Iterable[CardFace]) -> list[list[CardFace]]:
    """Group cards with their variants, each group where its first card was."""
    groups = defaultdict(list)
    for face in faces:
        groups[face.base_code].append(face)
    return list(groups.values())


def stacked(binder: Binder, filters: Filters) -> list[list[CardFace]]:
    """Return `by_base` of the cards that pass the filters. The unfiltered binder is cached."""
    if filters == Filters() and binder.index.retired.isdisjoint(binder.copies):
        return _whole_binder(binder.wallet.game)
    return by_base(binder.browse(filters))


@by_revision
def _whole_binder(game: Game) -> "Stacks":
    return Stacks(by_base(face for face in binder_index(game).ordered("number") if not face.retired))


class Stacks(list[list[CardFace]]):
    @property
    def nbytes(self) -> int:
        return 100 * (len(self) + 1)  # the faces are counted with the game's cards


def stack_of(binder: Binder, faces: list[CardFace]) -> Stack:
    """Put on top the base card, or a variant if the player has only that."""
    if len(faces) == 1:
        return Stack(binder.pocket(faces[0]), ())
    pockets = sorted(map(binder.pocket, faces), key=lambda each: (not each.owned, bool(each.face.variant_of)))
    top, *under = pockets
    return Stack(top, tuple(under[:MOST_UNDER]), len(under[MOST_UNDER:]))


def variants_of(binder: Binder, face: CardFace) -> list[Pocket]:
    """List the others of the card's stack: its base and their variants."""
    others = (each for each in binder.index.faces if each.base_code == face.base_code and each.id != face.id)
    return [pocket for pocket in map(binder.pocket, others) if pocket.copies or not pocket.face.retired]
