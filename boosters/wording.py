"""A pack's rules and chances in plain words."""

from collections.abc import Sequence
from decimal import Decimal

from boosters.composition import Composition
from boosters.counts import expected_counts
from boosters.exact import as_decimal
from boosters.modes.tiers import size_of
from boosters.modes.workbench import DEFAULT_SIZE, cards_phrase
from boosters.pity import PityRule
from boosters.plans import Layout, RulePlan
from boosters.recipe import Recipe


def figure(number: float, digits: int = 4) -> str:
    """Write a number to a few significant digits, with no exponent and no trailing zeros."""
    return f"{round(number):,}" if number >= 10**digits else f"{Decimal(f'{number:.{digits}g}'):,f}"


def percent(chance: float, digits: int = 4) -> str:
    """Write a chance as a percentage. One short of certain is never rounded up to 100%."""
    text = figure(100 * chance, digits)
    if text == "100" and chance < 1 - 1e-14:
        return f">99.{'9' * max(1, digits - 2)}%"
    return f"{text}%"


def one_in(chance: float) -> str:
    """Write a chance as "1 in 8", or as nothing where that would mislead: none, or better than even."""
    return f"1 in {figure(1 / chance, 3)}" if 0 < chance <= 0.5 else ""


def either(names: Sequence[str]) -> str:
    return " or ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def _span(least: int, most: int) -> str:
    return str(least) if least == most else f"{least}–{most}"


def size_phrase(recipe: Recipe) -> str:
    """Write a pack's size, as in "5 cards" or "14–15 cards"."""
    least, most = recipe.min_size, recipe.max_size
    return cards_phrase(most) if least == most else f"{_span(least, most)} cards"


def slots_summary(pack: Composition) -> str:
    """Sum up a pack's slots, as in "13 fixed + 1 rolled", even if it does not compile."""
    if pack.layouts is not None:
        sizes = [sum(slot.count for slot in layout.slots) for layout in pack.layouts] or [0]
        layouts = "1 layout" if len(pack.layouts) == 1 else f"{len(pack.layouts)} layouts"
        return f"{layouts} of {_span(min(sizes), max(sizes))}"
    if pack.tiers is not None:
        size = size_of(pack)
        least, most = (sum(tier.span[end] for tier in pack.tiers if tier.span) for end in (0, 1))
    else:
        least = most = pack.guaranteed.count if pack.guaranteed else sum((pack.fixed or {}).values())
        size = pack.size or (most if pack.fixed else DEFAULT_SIZE)
    if most > size:
        return f"{_span(least, most)} fixed: {most - size} too many"
    if pack.fixed is not None and most < size:
        return f"{most} fixed: {size - most} too few"
    parts = [f"{_span(least, most)} fixed"] if most else []
    return " + ".join(parts + ([f"{_span(size - most, size - least)} rolled"] if least < size else []))


def tier_amounts(recipe: Recipe) -> list[str]:
    """Say what each tier gives: "10 per pack", "1–2 per pack", or a rolled slot's "87.5%"."""
    plan = recipe.plan
    if isinstance(plan, RulePlan):
        amounts = _rule_amounts(plan)
    elif recipe.mode == "layouts":
        means = expected_counts(plan, len(recipe.tiers))
        amounts = {tier: _layouts_amount(plan.layouts, tier, mean) for tier, mean in enumerate(means) if mean}
    else:
        layout = plan.layouts[0]
        amounts = {each.roll.tiers[0]: f"{_span(each.least, each.most)} per pack" for each in layout.slots}
        if layout.rest:
            amounts.update({tier: percent(chance, 8) for tier, chance in layout.rest.chances.items()})
    return [amounts.get(tier, "only through pity") for tier in range(len(recipe.tiers))]


def _layouts_amount(layouts: Sequence[Layout], tier: int, mean: float) -> str:
    sure = {sum(each.least for each in layout.slots if each.roll.tiers == (tier,)) for layout in layouts}
    if 0 in sure:
        return f"{figure(mean, 3)} per pack on average"
    return f"{_span(min(sure), max(layout.most_of(tier) for layout in layouts))} per pack"


def _rule_amounts(plan: RulePlan) -> dict[int, str]:
    amounts = {rule.tier: f"up to {rule.most} per pack" for rule in plan.ungated}
    for gate in plan.gates:
        amounts[gate.tier] = f"{as_decimal(gate.chance)}% roll each slot, up to {gate.most} per pack"
    if plan.auto is not None:
        amounts[plan.auto] = percent(plan.auto_chance[0] / plan.auto_chance[1])
    return amounts


def pity_sentence(rule: PityRule) -> str:
    hit = f"{either(rule.tiers)} card"
    if not rule.indexes:
        return f"This pack has no {hit} at present, so its pity rule for them does nothing."
    sentences = []
    if rule.within == 1:
        sentences.append(f"Every pack holds at least one {hit}.")
    elif rule.within:
        sentences.append(f"You get at least one {hit} in every {rule.within} packs.")
    if rule.first_within == 1 and rule.within != 1:
        sentences.append(f"Your first pack holds at least one {hit}.")
    elif rule.first_within and (rule.within is None or rule.first_within < rule.within):
        sentences.append(f"Your first {hit} comes within {rule.first_within} packs.")
    if rule.soft_from:
        sentences.append(
            f"From pack {rule.soft_from} of a run with no {hit}, each pack adds "
            f"{as_decimal(rule.soft_step)} percentage points to the chance of one."
        )
    if rule.boost_after is not None:
        packs = "1 pack" if rule.boost_after == 1 else f"{rule.boost_after} packs in a row"
        sentences.append(
            f"After {packs} with no {hit}, the chance of one in each slot "
            f"is multiplied by {as_decimal(rule.boost)}."
        )
    return " ".join(sentences)


def pack_sentences(recipe: Recipe) -> list[str]:
    """Spell out the rules that a table of chances does not show."""
    sentences = []
    plan = recipe.plan
    if isinstance(plan, RulePlan) and plan.guaranteed:
        names = either([recipe.tiers[rule.tier].name for rule in plan.guaranteed_from])
        sentences.append(f"Every pack starts with {cards_phrase(plan.guaranteed)} from {names}.")
    if unique := [tier.name for tier in recipe.tiers if tier.unique]:
        sentences.append(f"One pack never draws the same card twice from {either(unique)}.")
    for upgrade in recipe.upgrades:
        sentences.append(
            f"A card that has a variant called {upgrade.name} comes as that variant "
            f"{as_decimal(upgrade.chance)}% of the time. This never changes the chance of a tier."
        )
    if recipe.protect_duplicates:
        sentences.append(
            "A card that you hold at its maximum is left out while its tier has any other. "
            "This never changes the chance of a tier."
        )
    if recipe.pity:
        sentences.append(
            "Pity is counted for each player and each kind of pack, and a count starts again at any "
            "card that it was waiting for. A card given by pity replaces the pack's commonest card."
        )
    if len(recipe.pity) > 1:
        sentences.append(
            "Pity rules apply in the order listed. If a card is due but the only place for it is needed by "
            "an earlier rule, it waits for the next pack with room."
        )
    return sentences
