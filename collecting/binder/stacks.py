"""Stacks a card's variants under it, so that the binder has one place for each card."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from collecting.binder.contents import Binder, Pocket
from collecting.display import CardFace

MOST_UNDER = 4


class Stack(NamedTuple):
    top: Pocket
    under: list[Pocket]
    more: int = 0  # further variants, which the card's own page lists


def by_base(faces: Iterable[CardFace]) -> list[list[CardFace]]:
    """Group cards with their variants, each group where its first card was."""
    groups = defaultdict(list)
    for face in faces:
        groups[face.base_code].append(face)
    return list(groups.values())


def stack_of(binder: Binder, faces: list[CardFace]) -> Stack:
    """Put on top the base card, or a variant if the player has only that."""
    pockets = sorted(map(binder.pocket, faces), key=lambda each: (not each.owned, bool(each.face.variant_of)))
    top, *under = pockets
    return Stack(top, under[:MOST_UNDER], len(under[MOST_UNDER:]))


def variants_of(binder: Binder, face: CardFace) -> list[Pocket]:
    """List the others of the card's stack: its base and their variants."""
    others = (each for each in binder.index.faces if each.base_code == face.base_code and each.id != face.id)
    return [pocket for pocket in map(binder.pocket, others) if pocket.copies or not pocket.face.retired]
