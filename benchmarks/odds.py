"""How long exact odds and dealing take. Run as `python -m benchmarks.odds`; exits 1 if a target is missed."""

import sys
from collections.abc import Callable
from functools import partial
from time import process_time
from timeit import repeat
from typing import Any

from boosters.catalog import Card, Catalog, Deck, Rarity
from boosters.compiling import compile_pack
from boosters.composition import Composition
from boosters.exact import MILLION
from boosters.odds import odds_of
from boosters.opening import Pack, open_packs
from boosters.recipe import Recipe
from boosters.rule_chain import chain_of

MOST_MILLISECONDS, MOST_GROWTH = 100, 12
PERCENTS = {"Common": 70, "Uncommon": 20, "Rare": 9, "Mythic": 1}
SHEETS = [{"name": name, "unique": True, "entries": [{"deck": name}]} for name in PERCENTS]
PACKS: dict[str, dict[str, Any]] = {
    "by chance": {},
    "fixed": {"fixed": {"Common": 11, "Uncommon": 3, "Rare": 1}},
    "tiers": {
        "tiers": [
            {"name": "Foil", "between": [1, 2], "entries": [{"rarity": list(PERCENTS)}]},
            *({"name": name, "percent": p, "entries": [{"deck": name}]} for name, p in PERCENTS.items()),
        ]
    },
    "rules": {
        "rules": [
            {"rarity": name, "max": min(p, 15), "chance": p, "gate": p < 10} for name, p in PERCENTS.items()
        ],
        "pity": [{"tiers": ["Mythic"], "within": 40, "soft_from": 20, "soft_step": 2}],
    },
    "layouts, uneven no-repeat sheets": {
        "tiers": SHEETS,
        "layouts": [
            {"weight": 31, "slots": [{"count": 11, "tier": "Common"}, {"count": 4, "weights": PERCENTS}]},
            {"weight": 9, "slots": [{"count": 15, "weights": PERCENTS}]},
        ],
    },
}


def catalog_of(size: int) -> Catalog:
    names = list(PERCENTS)
    cards = [Card(f"c{n}", f"Card {n}", names[n % 4]) for n in range(size)]
    decks = [
        Deck(name, name, {f"c{n}": 1 + n % 7 for n in range(at, size, 4)}) for at, name in enumerate(names)
    ]
    return Catalog([Rarity(name, p * MILLION, max_copies=4) for name, p in PERCENTS.items()], cards, decks)


def milliseconds(work: Callable[[], object]) -> float:
    """Return the best of 15 runs, in processor time, so that a busy machine matters little."""
    return 1000 * min(repeat(work, chain_of.cache_clear, process_time, repeat=15, number=1))


def open_thousand(recipe: Recipe) -> None:
    keys = ["pity"] * len(recipe.pity)
    open_packs([Pack(recipe, n.to_bytes(2), keys) for n in range(1000)], {}, lambda codes: {})


def main() -> int:
    catalogs, missed = [catalog_of(1_000), catalog_of(10_000)], False
    print("| 15-card pack | Odds, 1,000 cards | Odds, 10,000 cards | Ratio | Dealing one pack |")
    print("|---|---|---|---|---|")
    for name, keys in PACKS.items():
        recipes = [
            compile_pack(name, Composition.model_validate({"size": 15, **keys}), each) for each in catalogs
        ]
        small, large = (milliseconds(partial(odds_of, recipe)) for recipe in recipes)
        dealing = milliseconds(partial(open_thousand, recipes[0]))
        print(f"| {name} | {small:.1f} ms | {large:.1f} ms | {large / small:.1f} | {dealing:.0f} µs |")
        missed |= small > MOST_MILLISECONDS or large > MOST_GROWTH * small
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
