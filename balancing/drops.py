"""What players really opened, against the published odds, allowing for pity."""

from collections import Counter as Tally
from collections import defaultdict
from collections.abc import Sequence
from math import log
from typing import TypedDict

from balancing.renamed_tiers import current_names
from boosters.dealing import deal_tiers
from boosters.odds.simulation import wilson
from boosters.pity import Counter
from boosters.recipe import Recipe
from boosters.stream import Stream
from collecting.models import PackType, StoredRecipe
from collecting.odds.published import odds_under
from shop.models import Opening

MOST_OPENINGS, MOST_RECIPES = 10_000, 20
REDEALS_EACH, REDEALT_CARDS = 50, 200_000
FALSE_ALARM = 1e-4  # at most this share of fair tiers look unusually high, and as many low


class TierDrops(TypedDict):
    """One tier's drop rates. Each is a share of the packs that held at least one card of the tier."""

    name: str
    hits: int
    observed: float
    interval: list[float]  # 95%
    published: float
    expected: float  # given each opener's pity counts
    unusual: bool


class Drops(TypedDict):
    openings: int
    tiers: list[TierDrops]


def drop_rates(pack: PackType) -> Drops:
    """Count each tier in the latest openings, and hold each opening against the recipe that dealt it."""
    states: dict[str, list[tuple[Counter, ...]]] = defaultdict(list)
    held: dict[str, Tally[frozenset[str]]] = defaultdict(Tally)
    latest = Opening.objects.filter(pack_type=pack).order_by("-id")[:MOST_OPENINGS]
    for digest, pity, cards in latest.values_list("recipe_digest", "state__pity", "cards"):
        if digest not in states and len(states) == MOST_RECIPES:
            break
        states[digest].append(tuple(Counter(**counter) for counter in pity))
        held[digest][frozenset(card["tier"] for card in cards)] += 1
    total = sum(map(len, states.values()))
    names = current_names([pack.recipe_digest, *states] if pack.recipe_digest else list(states))
    hits = Tally[str]()
    for digest, packs in held.items():
        for tiers, count in packs.items():
            hits.update({names[digest][tier]: count for tier in tiers})

    published: dict[str, float] = defaultdict(float)
    expected: dict[str, float] = defaultdict(float)
    for digest, counters in states.items():
        recipe = StoredRecipe.load(digest)
        chances = {tier["name"]: tier["at_least_one"] for tier in odds_under(digest)["tiers"]}
        pitied = [each for each in counters if _pity_can_act(recipe, each)]
        redealt = _redeal(
            recipe, pitied, min(REDEALS_EACH, max(2, REDEALT_CARDS // recipe.max_size // total))
        )
        for index, tier in enumerate(recipe.tiers):
            name, chance = names[digest][tier.name], chances.get(tier.name, 0)
            published[name] += chance * len(counters) / total
            # A very rare tier may never come up in the fresh deals, yet one real hit of it is no surprise.
            with_pity = max(redealt.get(index, 0), min(1, chance * len(pitied)))
            expected[name] += (chance * (len(counters) - len(pitied)) + with_pity) / total
    return {
        "openings": total,
        "tiers": [_row(name, hits[name], total, published[name], expected[name]) for name in published],
    }


def _pity_can_act(recipe: Recipe, counters: Sequence[Counter]) -> bool:
    return any(
        rule.boosts(each) or rule.rescue(each)[0] for rule, each in zip(recipe.pity, counters, strict=True)
    )


def _redeal(recipe: Recipe, states: Sequence[Sequence[Counter]], times: int) -> dict[int, float]:
    """Estimate how many packs should have held each tier, by dealing afresh from the same pity counts."""
    hits: Tally[int] = Tally()
    for number, counters in enumerate(states):
        stream = Stream(b"redeal %d" % number)
        for _ in range(times):
            hits.update(set(deal_tiers(recipe, stream, counters)))
    return {tier: count / times for tier, count in hits.items()}


def _row(name: str, hits: int, total: int, published: float, expected: float) -> TierDrops:
    return {
        "name": name,
        "hits": hits,
        "observed": hits / total,
        "interval": wilson(hits, total),
        "published": published,
        "expected": expected,
        "unusual": _surprise(hits, total, expected) > -log(FALSE_ALARM),
    }


def _surprise(hits: int, total: int, chance: float) -> float:
    """Return Chernoff's exponent, which unlike a z-score lets one lucky pull of a very rare tier pass."""
    chance = min(max(chance, 1e-12), 1 - 1e-12)
    outcomes = ((hits, chance), (total - hits, 1 - chance))
    return sum(seen * log(seen / (total * each)) for seen, each in outcomes if seen)
