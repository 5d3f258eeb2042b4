"""From a composition and the game's cards to a recipe."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from boosters import limits
from boosters.boosting import boost, too_many_boosts
from boosters.catalog import Card, Catalog
from boosters.composition import Composition, Mode, Pity
from boosters.counts import chance_of_any, expected_counts
from boosters.errors import OutOfReach
from boosters.exact import HUNDRED_PERCENT, as_decimal, millionths
from boosters.modes import rarities, rules, tiers
from boosters.modes.workbench import Workbench, lowest_terms
from boosters.pity import CERTAIN, PityRule
from boosters.plans import Plan
from boosters.recipe import Recipe, RecipeCard, Tier
from boosters.upgrades import Upgrade

Item = TypeVar("Item", RecipeCard, Tier, Upgrade)

_PLANNERS: dict[Mode, Callable[[Workbench], Plan]] = {
    "chance": rarities.by_chance,
    "fixed": rarities.fixed,
    "tiers": tiers.tiered,
    "rules": rules.ruled,
    "layouts": tiers.laid_out,
}


def compile_pack(name: str, composition: Composition, catalog: Catalog) -> Recipe:
    """Compile a pack's recipe.

    Raises InvalidPack if the pack cannot always be dealt in full, and DraftPack if it is only unfinished.
    """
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
    key = "numbered", bench.written("mode", "pool", "tiers", "rules", "variants"), *bench.index
    cards, kept, upgrades = catalog.shared(key, lambda: _number_cards(bench))
    for kind in sorted(kind for kind, chance in composition.variants.items() if millionths(chance)):
        if all(upgrade.name != kind for upgrade in upgrades):
            bench.warnings.append(f"No card in this pack has a “{kind}” variant, so none is upgraded to one.")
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
        format=2 if upgrades else 1,
        upgrades=upgrades,
    )


def _number_cards(bench: Workbench) -> tuple[tuple[RecipeCard, ...], tuple[Tier, ...], tuple[Upgrade, ...]]:
    """List the cards that the pack can deal, and write its tiers and upgrades with their indexes."""
    groups = {name: bench.groups[name] for name in bench.index}
    used = {code for group in groups.values() for code in group.weights}
    variants = _variants(bench, used)
    used.update(code for bases in variants.values() for codes in bases.values() for code in codes)
    made: dict[str, RecipeCard] = bench.catalog.shared("recipe cards", dict)
    cards = [
        made.get(card.code) or made.setdefault(card.code, _recipe_card(bench, card))
        for card in bench.catalog.cards
        if card.code in used
    ]
    position = {card.code: index for index, card in enumerate(cards)}
    kept = []
    for name, group in groups.items():
        indexes = tuple(sorted(position[code] for code in group.weights))
        weights = lowest_terms(group.weights[cards[index].code] for index in indexes)
        kept.append(Tier(name, group.colour, group.unique, indexes, weights))
    upgrades = []
    for name, bases in variants.items():
        rows = sorted(tuple(position[code] for code in (base, *codes)) for base, codes in bases.items())
        upgrades.append(Upgrade(name, millionths(bench.composition.variants[name]), tuple(rows)))
    return _one_copy(bench, cards), _one_copy(bench, kept), _one_copy(bench, upgrades)


def _one_copy(bench: Workbench, items: list[Item]) -> tuple[Item, ...]:
    """Return the items as a tuple: the very one that an earlier pack has, if that is equal."""
    return bench.catalog.shared(new := tuple(items), lambda: new)


def _recipe_card(bench: Workbench, card: Card) -> RecipeCard:
    rarity = bench.rarity(card.rarity, "a card")
    # Odds, receipts and history show a name alone, which must tell a foil from its card.
    label = f" ({card.variant})" if card.variant_of and card.variant else ""
    name = card.name.removesuffix(label) + label
    refund = rarity.refund if card.refund is None else card.refund
    return RecipeCard(
        card.code, name, rarity.name, rarity.reveal, card.max_copies or rarity.max_copies, refund
    )


def _variants(bench: Workbench, drawn: set[str]) -> dict[str, dict[str, list[str]]]:
    """Find the variants that the drawn cards can be upgraded to, as {kind: {base's code: their codes}}."""
    chances = {name: millionths(chance) for name, chance in bench.composition.variants.items()}
    if (total := sum(chances.values())) > HUNDRED_PERCENT:
        bench.refuse(f"its variants' chances total {as_decimal(total)}%. They may total 100% at most.")
    # Sorted, because a database may hand back a mapping's keys in any order.
    found: dict[str, dict[str, list[str]]] = {name: {} for name in sorted(chances) if chances[name]}
    for card in bench.catalog.cards if found else ():
        if card.variant in found and card.variant_of and card.variant_of in drawn:
            found[card.variant].setdefault(card.variant_of, []).append(card.code)
    return {name: bases for name, bases in found.items() if bases}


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
