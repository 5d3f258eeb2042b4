"""Keeps apart the names that a creator gives to rarities."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import combinations

from django.utils.translation import gettext as _

from collecting.models import Game
from guards.refusals import Invalid


@contextmanager
def distinct_rarity_names(game: Game) -> Iterator[None]:
    """Refuse a block of an edit that leaves two rarities with names that differ only in letter case.

    A pair that the game had before is let be. So is one from a game file, which may be an older export.
    """
    before = _alike(game)
    yield
    for pair, names in _alike(game).items():
        if pair not in before:
            detail = _("The rarities “%s” and “%s” differ only in their capitals. Rename one.") % names
            raise Invalid(detail, "name")


def _alike(game: Game) -> dict[tuple[int, int], tuple[str, str]]:
    pairs = combinations(game.rarities.order_by("pk").values_list("pk", "name"), 2)
    return {(a, b): (one, other) for (a, one), (b, other) in pairs if one.casefold() == other.casefold()}
