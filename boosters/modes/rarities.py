"""Packs whose tiers are the game's rarities: by chance, or in fixed counts."""

from collections.abc import Iterable
from functools import partial

from boosters import limits
from boosters.exact import as_decimal
from boosters.modes.workbench import DEFAULT_SIZE, Group, Workbench, cards_phrase
from boosters.plans import Layout, LayoutPlan, Slots


def by_chance(bench: Workbench) -> LayoutPlan:
    _add_rarities(bench)
    weights = {}
    for rarity in bench.catalog.rarities:
        stocked = len(bench.pool_by_rarity.get(rarity.name, ()))
        if stocked and rarity.percent:
            weights[rarity.name] = rarity.percent
        elif rarity.percent:
            bench.warnings.append(
                f"{rarity.name} ({as_decimal(rarity.percent)}%) has no card in this pack's pool, "
                "so the other rarities share its chance."
            )
        elif stocked:
            bench.warnings.append(
                f"{rarity.name} is at 0%, so chance never deals its {cards_phrase(stocked)}."
            )
    if not weights:
        pool = bench.composition.pool
        where = f"the set “{pool.set}”" if pool and pool.set else "its pool"
        cause = f"{where} holds 0 cards of a rarity above 0%."
        if pool and pool.cards is not None:
            bench.refuse(cause)
        bench.draft(cause)
    bench.keep(weights)
    return LayoutPlan((Layout(1, bench.composition.size or DEFAULT_SIZE, (), bench.roll(weights)),))


def fixed(bench: Workbench) -> LayoutPlan:
    _add_rarities(bench)
    counts = {name: count for name, count in (bench.composition.fixed or {}).items() if count}
    total = sum(counts.values())
    size = bench.composition.size or min(total, limits.CARDS_PER_PACK) or DEFAULT_SIZE
    if total != size:
        bench.refuse(f"its fixed counts add up to {total}, but it holds {cards_phrase(size)}.")
    for name, count in counts.items():
        bench.rarity(name, "a fixed count")
        if name not in bench.pool_by_rarity:
            bench.refuse(f"it must deal {count} {name}, but its pool has no {name} card.")
    bench.keep(counts)
    slots = (
        Slots(counts[name], counts[name], bench.roll({name: 1})) for name in bench.index if name in counts
    )
    return LayoutPlan((Layout(1, size, tuple(slots)),))


def _add_rarities(bench: Workbench) -> None:
    for rarity in bench.catalog.rarities:
        codes = bench.pool_by_rarity.get(rarity.name, ())
        key = "weights", bench.written("pool"), rarity.name
        weights = bench.catalog.shared(key, partial(_equally, codes))
        bench.add(rarity.name, Group(rarity.colour, weights))


def _equally(codes: Iterable[str]) -> dict[str, int]:
    return dict.fromkeys(codes, 1)
