"""Odds observed by running the real dealer."""

from collections import Counter as Tally
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from math import sqrt

from boosters.odds.report import Figures, Odds, report
from boosters.opening import Counter, Dealt, Pack, open_packs, sample
from boosters.recipe import Recipe

BATCH = 50
ESTIMATE_CARDS = 200_000
Z_95 = 1.959964


def wilson(hits: float, trials: int, z: float = Z_95) -> list[float]:
    """Return Wilson's interval for a proportion. Unlike the normal one, it still holds for rare cards."""
    centre = hits + z * z / 2
    spread = z * sqrt(hits * (trials - hits) / trials + z * z / 4)
    return [max(0.0, (centre - spread) / (trials + z * z)), min(1.0, (centre + spread) / (trials + z * z))]


def new_player(recipe: Recipe, packs: int, seed: str) -> Iterator[list[Dealt]]:
    """Yield the packs that a new player opens, one after another."""
    keys = [str(index) for index in range(len(recipe.pity))]
    counters: dict[str, Counter] = {}
    owned: Tally[str] = Tally()
    for start in range(0, packs, BATCH):
        batch = [Pack(recipe, f"{seed}:{n}".encode(), keys) for n in range(start, min(start + BATCH, packs))]
        for opened in open_packs(batch, counters, lambda codes: owned):
            counters.update(opened.counters)
            owned.update(card.code for card in opened.cards if card.mark != "max")
            yield opened.cards


def simulate(recipe: Recipe, packs: int, seed: str, progress: Callable[[int], object] | None = None) -> Odds:
    """Observe one new player's packs, with pity and duplicate protection.

    `progress` hears how many are open.
    """
    if packs < 1:
        raise ValueError("Open at least 1 pack.")
    return _observe(recipe, new_player(recipe, packs, seed), progress)


def estimate(recipe: Recipe) -> Odds:
    """Stands in for exact odds, so it leaves out pity and duplicate protection, and is always the same."""
    packs = ESTIMATE_CARDS // recipe.max_size
    odds = _observe(recipe, (sample(recipe, n.to_bytes(8)) for n in range(packs)))
    if recipe.pity:
        odds["pity"] = simulate(recipe, packs, "estimate")["pity"]
    odds["notes"].append(
        f"This pack is too intricate for exact odds. The figures come from {packs:,} simulated packs, "
        "each with its 95% interval."
    )
    return odds


@dataclass
class _Sightings:
    copies: Tally[str] = field(default_factory=Tally)
    packs: Tally[str] = field(default_factory=Tally)

    def add(self, names: Sequence[str]) -> None:
        self.copies.update(names)
        self.packs.update(set(names))

    def figures(self, name: str, packs: int) -> Figures:
        return {
            "expected_per_pack": self.copies[name] / packs,
            "at_least_one": self.packs[name] / packs,
            "interval": wilson(self.packs[name], packs),
        }


@dataclass
class _Runs:
    tiers: frozenset[str]
    hits: int = 0
    last_hit: int = 0
    longest: int = 0

    def add(self, pack: int, tiers: Sequence[str]) -> None:
        self.longest = max(self.longest, pack - self.last_hit)
        if not self.tiers.isdisjoint(tiers):
            self.hits, self.last_hit = self.hits + 1, pack


def _observe(
    recipe: Recipe, packs: Iterable[list[Dealt]], progress: Callable[[int], object] | None = None
) -> Odds:
    tiers, cards, count = _Sightings(), _Sightings(), 0
    runs = [_Runs(frozenset(rule.tiers)) for rule in recipe.pity]
    for count, pack in enumerate(packs, 1):
        tiers.add(names := [card.tier for card in pack])
        cards.add([card.code for card in pack])
        for run in runs:
            run.add(count, names)
        if progress and count % BATCH == 0:
            progress(count)
    if progress:
        progress(count)
    odds = report(
        recipe,
        [tiers.figures(tier.name, count) for tier in recipe.tiers],
        [cards.figures(code, count) for code in recipe.codes],
        [run.last_hit / run.hits if run.hits else None for run in runs],
    )
    for rule, run in zip(odds["pity"], runs, strict=True):
        rule["longest_run"] = run.longest
    return {**odds, "exact": False, "packs": count}
