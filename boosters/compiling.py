"""From a composition and the game's cards to a recipe."""

from collections.abc import Callable
from dataclasses import replace

from boosters import limits
from boosters.boosting import boost, too_many_boosts
from boosters.catalog import Catalog
from boosters.composition import Composition, Mode, Pity
from boosters.counts import chance_of_any, expected_counts
from boosters.errors import OutOfReach
from boosters.exact import millionths
from boosters.modes import rarities, rules, tiers
from boosters.modes.workbench import Workbench, lowest_terms
from boosters.pity import CERTAIN, PityRule
from boosters.plans import Plan
from boosters.recipe import Recipe, RecipeCard, Tier

_PLANNERS: dict[Mode, Callable[[Workbench], Plan]] = {
    "chance": rarities.by_chance,
    "fixed": rarities.fixed,
    "tiers": tiers.tiered,
    "rules": rules.ruled,
    "layouts": tiers.laid_out,
}


def compile_pack(name: str, composition: Composition, catalog: Catalog) -> Recipe:
    """Raise InvalidPack if the pack cannot always be dealt in full; DraftPack if it is only unfinished."""
    bench = Workbench(name, composition, catalog)
    bench.pool  # noqa: B018  A faulty pool is refused even if no tier draws on it.
    plan = _PLANNERS[composition.mode](bench)
    if len(bench.index) > limits.TIERS:
        bench.refuse(f"it has {len(bench.index)} tiers; the limit is {limits.TIERS}.")
    if too_many_boosts(plan, boosts := sum(each.boost is not None for each in composition.pity)):
        bench.refuse(f"{boosts} boosts are too many for a pack with this many tiers and slots.")
    try:
        pity = tuple(_pity_rule(bench, plan, each) for each in composition.pity)
        # Rounded, so that tiers which are equally common keep the creator's order.
        means = [round(mean, 12) for mean in expected_counts(plan, len(bench.index))] if pity else []
    except OutOfReach:
        bench.refuse(f"its {len(bench.index)} rules combine in too many ways to add pity. Use fewer rules.")
    cards, kept = _cards_and_tiers(bench)
    if composition.protect_duplicates and all(card.max_copies is None for card in cards):
        bench.warnings.append(
            "No card here has a maximum number of copies, so duplicate protection does nothing."
        )
    return Recipe(
        mode=composition.mode,
        cards=cards,
        tiers=kept,
        plan=plan,
        pity=pity,
        commonest=tuple(sorted(range(len(means)), key=lambda tier: -means[tier])),
        protect_duplicates=composition.protect_duplicates,
        warnings=tuple(bench.warnings),
    )


def _cards_and_tiers(bench: Workbench) -> tuple[tuple[RecipeCard, ...], tuple[Tier, ...]]:
    groups = {name: bench.groups[name] for name in bench.index}
    used = {code for group in groups.values() for code in group.weights}
    cards = []
    for card in bench.catalog.cards:
        if card.code in used:
            rarity = bench.rarity(card.rarity, "a card")
            cards.append(
                RecipeCard(card.code, card.name, rarity.name, rarity.reveal, rarity.max_copies, rarity.refund)
            )
    position = {card.code: index for index, card in enumerate(cards)}
    kept = []
    for name, group in groups.items():
        indexes = tuple(sorted(position[code] for code in group.weights))
        weights = lowest_terms(group.weights[cards[index].code] for index in indexes)
        kept.append(Tier(name, group.colour, group.unique, indexes, weights))
    return tuple(cards), tuple(kept)


def _pity_rule(bench: Workbench, plan: Plan, pity: Pity) -> PityRule:
    names = tuple(name for name in bench.dealable(pity.tiers, "a pity rule") if name in bench.index)
    if not names:
        bench.warnings.append(f"This pack cannot deal {' or '.join(pity.tiers)}, so that pity rule is idle.")
        return PityRule(tuple(pity.tiers), ())  # kept, so that the rules still line up with their counters
    if names[0] != pity.tiers[0]:
        bench.warnings.append(f"This pack cannot deal {pity.tiers[0]}, so pity gives {names[0]} instead.")
    rule = PityRule(
        tiers=names,
        indexes=tuple(bench.index[name] for name in names),
        within=pity.within,
        first_within=pity.first_within,
        soft_from=pity.soft_from,
        soft_step=millionths(pity.soft_step or 0),
        boost_after=pity.boost_after,
        boost=millionths(pity.boost or 1),
    )
    if not (pity.soft_from or pity.boost):
        return rule
    ordinary, boosted = (
        round(chance_of_any(each, rule.indexes) * CERTAIN) for each in (plan, boost(plan, rule))
    )
    if pity.boost and boosted == ordinary:
        bench.warnings.append(f"The boost on {' or '.join(names)} changes nothing in this pack.")
    return replace(rule, ordinary=ordinary, boosted=boosted) if pity.soft_from else rule
