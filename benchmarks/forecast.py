"""How long a forecast of a 300-card set takes. Run as `python -m benchmarks.forecast`; exits 1 past 10 s."""

import sys
from dataclasses import replace
from time import monotonic
from typing import Any

from balancing.forecast.economy import Economy
from balancing.forecast.running import run_forecast
from benchmarks.odds import PACKS, catalog_of
from boosters.catalog import Card
from boosters.compiling import compile_pack
from boosters.composition import Composition

MOST_SECONDS = 10


RARITIES = ["Common"] * 150 + ["Uncommon"] * 80 + ["Rare"] * 55 + ["Mythic"] * 15


def main() -> int:
    cards = [Card(f"c{n}", f"Card {n}", rarity) for n, rarity in enumerate(RARITIES)]
    catalog, slowest = replace(catalog_of(300), cards=cards), 0.0
    packs: dict[str, dict[str, Any]] = {
        "5 cards by chance": {"size": 5},
        "5 cards, duplicate protection": {"size": 5, "protect_duplicates": True},
        "15 cards by rules, with pity": {"size": 15, **PACKS["rules"]},
    }
    print("| Pack | Seconds | Players | Mean packs | By the formula |\n|---|---|---|---|---|")
    for name, keys in packs.items():
        recipe = compile_pack(name, Composition.model_validate(keys), catalog)
        start = monotonic()
        result = run_forecast(recipe, Economy(price=10, craft_costs={}))
        slowest = max(slowest, seconds := monotonic() - start)
        whole = result["goals"][0]
        figures = f"{whole['mean_packs']:.0f} | {whole['formula_packs']:.0f}"
        print(f"| {name} | {seconds:.1f} | {result['players']} | {figures} |")
    return int(slowest > MOST_SECONDS)


if __name__ == "__main__":
    sys.exit(main())
