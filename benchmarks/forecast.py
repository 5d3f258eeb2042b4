"""How long a forecast of a 300-card set takes. Run as `python -m benchmarks.forecast`; exits 1 past 10 s."""

import sys
from time import monotonic

from balancing.forecast.economy import Economy
from balancing.forecast.running import run_forecast
from benchmarks.odds import PACKS, catalog_of
from boosters.compiling import compile_pack
from boosters.composition import Composition

MOST_SECONDS = 10


def main() -> int:
    slowest = 0.0
    packs = {**PACKS, "by chance, protected": {"protect_duplicates": True}}
    print("| 15-card pack | Seconds | Players | Mean packs, Common | By the formula |\n|---|---|---|---|---|")
    for name, keys in packs.items():
        recipe = compile_pack(name, Composition.model_validate({"size": 15, **keys}), catalog_of(300))
        start = monotonic()
        result = run_forecast(recipe, Economy(price=10, craft_costs={}))
        slowest = max(slowest, seconds := monotonic() - start)
        common = result["goals"][1]
        figures = f"{common['mean_packs']:.1f} | {common['formula_packs']:.1f}"
        print(f"| {name} | {seconds:.1f} | {result['players']} | {figures} |")
    return int(slowest > MOST_SECONDS)


if __name__ == "__main__":
    sys.exit(main())
