"""Follows a pack's tiers from one recipe to the next, through changes of name."""

from collections.abc import Iterable
from itertools import product

from collecting.models import StoredRecipe

Tiers = dict[str, frozenset[str]]  # card codes by the tier's name


def current_names(digests: Iterable[str]) -> dict[str, dict[str, str]]:
    """Map each recipe's tiers to their names in the first recipe. The recipes come newest first."""
    names: dict[str, dict[str, str]] = {}
    known: Tiers = {}
    for digest in dict.fromkeys(digests):
        recipe = StoredRecipe.load(digest)
        tiers = {
            tier.name: frozenset(recipe.cards[card].code for card in tier.cards) for tier in recipe.tiers
        }
        names[digest] = _match(tiers, known)
        known |= {names[digest][name]: cards for name, cards in tiers.items()}
    return names


def _match(older: Tiers, newer: Tiers) -> dict[str, str]:
    """Pair the tiers that share most of their cards, and then those that have the same name."""

    def likeness(pair: tuple[str, str]) -> tuple[bool, float, bool]:
        old, new = older[pair[0]], newer[pair[1]]
        shared = len(old & new) / len(old | new)
        same_name = pair[0] == pair[1]
        return same_name and shared > 0.5, shared if shared > 0.5 else 0, same_name

    names: dict[str, str] = {}
    for alike, (old, new) in sorted(((likeness(pair), pair) for pair in product(older, newer)), reverse=True):
        if any(alike) and old not in names and new not in names.values():
            names[old] = new
    for old in [name for name in older if name not in names]:
        names[old] = old
        while list(names.values()).count(names[old]) > 1:  # another tier has since taken its name
            names[old] += " *"
    return names
