"""Packs whose creator lists the tiers: with amounts on each, or with layouts."""

from collections import Counter
from collections.abc import Mapping
from math import lcm

from boosters import composition, limits
from boosters.attributes import matcher
from boosters.exact import HUNDRED_PERCENT, as_decimal, millionths
from boosters.modes.workbench import DEFAULT_SIZE, Group, Workbench, cards_phrase, lowest_terms
from boosters.plans import Layout, LayoutPlan, Slots
from boosters.validation import did_you_mean


def size_of(pack: composition.Composition) -> int:
    """Return a tiered pack's size. If none is given and every tier has `always`, it is their sum."""
    tiers = pack.tiers or []
    always = sum(tier.always or 0 for tier in tiers) if all(tier.always is not None for tier in tiers) else 0
    return pack.size or min(always, limits.CARDS_PER_PACK) or DEFAULT_SIZE


def tiered(bench: Workbench) -> LayoutPlan:
    tiers = _add_tiers(bench)
    size = size_of(bench.composition)
    spans = {tier.name: tier.span for tier in tiers if tier.span and tier.span[1]}
    least, most = (sum(span[end] for span in spans.values()) for end in (0, 1))
    if most > size:
        bench.refuse(f"its tiers guarantee up to {most} cards, but it holds {size}.")
    percents = {tier.name: millionths(tier.percent) for tier in tiers if tier.percent}
    if least == size:
        bench.warnings += [f"No slot is left over, so “{name}” is never rolled." for name in percents]
        percents = {}
    elif (total := sum(percents.values())) != HUNDRED_PERCENT:
        bench.refuse(
            f"its tiers' chances total {as_decimal(total)}%. They must total exactly 100%, "
            f"because {cards_phrase(size - least)} of its {size} can be left to chance."
        )
    bench.keep([*spans, *percents])
    slots = tuple(Slots(*span, bench.roll({name: 1})) for name, span in spans.items())
    return _checked(bench, [Layout(1, size, slots, bench.roll(percents) if percents else None)])


def laid_out(bench: Workbench) -> LayoutPlan:
    layouts = bench.composition.layouts
    if not layouts:
        bench.draft("it has no layouts yet.")
    if not bench.composition.tiers:
        bench.refuse("its layouts have 0 tiers to draw from.")
    for tier in _add_tiers(bench):
        if tier.span or tier.percent is not None:
            bench.refuse(
                f"its layouts set the amounts, so tier “{tier.name}” takes no always, between or percent."
            )
    named = [name for layout in layouts for slot in layout.slots for name in _slot_weights(slot)]
    if len(named) > limits.SLOT_WEIGHTS:
        bench.refuse(f"its layouts name a tier {len(named)} times; the limit is {limits.SLOT_WEIGHTS}.")
    used = bench.dealable(named, "a layout")
    bench.warnings += [f"No layout uses the tier “{name}”." for name in bench.groups if name not in used]
    bench.keep(used)
    built: list[Layout] = []
    for weight, layout in zip(
        lowest_terms(millionths(each.weight) for each in layouts), layouts, strict=True
    ):
        size = sum(slot.count for slot in layout.slots)
        if size > limits.CARDS_PER_PACK:
            bench.refuse(f"layout {len(built) + 1} has {size} cards; the limit is {limits.CARDS_PER_PACK}.")
        slots = (Slots(slot.count, slot.count, bench.roll(_slot_weights(slot))) for slot in layout.slots)
        built.append(Layout(weight, size, tuple(slots)))
    return _checked(bench, built)


def _slot_weights(slot: composition.Slot) -> dict[str, int]:
    if slot.tier:
        return {slot.tier: 1}
    return {name: millionths(weight) for name, weight in (slot.weights or {}).items()}


def _checked(bench: Workbench, layouts: list[Layout]) -> LayoutPlan:
    for layout in layouts:
        asked = {tier for slots in layout.slots for tier in slots.roll.tiers}
        asked.update(layout.rest.tiers if layout.rest else ())
        for name, tier in bench.index.items():
            group = bench.groups[name]
            if group.unique and tier in asked and (most := layout.most_of(tier)) > len(group.weights):
                bench.refuse(
                    f"tier “{name}” never repeats a card and has only {len(group.weights)}, "
                    f"but a pack can ask it for {most}."
                )
    return LayoutPlan(tuple(layouts))


def _add_tiers(bench: Workbench) -> list[composition.Tier]:
    if not bench.composition.tiers:
        bench.draft("it has no tiers yet.")
    listed = 0
    for tier in bench.composition.tiers:
        if not tier.entries:
            bench.refuse(f"tier “{tier.name}” has 0 entries. Give it a card, a deck or a rarity.")
        entries = []
        for entry in tier.entries:
            entries.append((millionths(entry.weight), _copies(bench, entry, f"tier “{tier.name}”")))
            if (listed := listed + len(entries[-1][1])) > limits.TIER_CARDS:
                bench.refuse(f"its tiers list more than {limits.TIER_CARDS} cards in all.")
        weights = _card_weights(bench, tier.name, entries)
        bench.add(tier.name, Group(_colour(bench, tier, weights), weights, tier.unique, tier.span == (0, 0)))
    return bench.composition.tiers


def _colour(bench: Workbench, tier: composition.Tier, codes: Mapping[str, int]) -> str:
    """Return a tier's colour. A tier of one rarity wears that rarity's unless it has its own."""
    rarities = {bench.catalog.card_coded[code].rarity for code in codes}
    return tier.colour or (bench.rarity(rarities.pop(), "a card").colour if len(rarities) == 1 else "")


def _card_weights(
    bench: Workbench, name: str, entries: list[tuple[int, Mapping[str, int]]]
) -> dict[str, int]:
    """Share each entry's weight among its cards, over one denominator so that nothing is rounded."""
    common = 1
    for _, copies in entries:
        common = lcm(common, sum(copies.values()))
        if common.bit_length() > limits.WEIGHT_BITS - 100:
            bench.refuse(f"tier “{name}” mixes too many decks of different sizes ({len(entries)}). Split it.")
    weights: Counter[str] = Counter()
    for weight, copies in entries:
        per_copy = weight * common // sum(copies.values())
        for code, count in copies.items():
            weights[code] += per_copy * count
    return weights


def _copies(bench: Workbench, entry: composition.Entry, place: str) -> Mapping[str, int]:
    if entry.card:
        return {bench.card(entry.card, place).code: 1}
    if entry.deck:
        deck = bench.catalog.deck_coded.get(entry.deck)
        if deck is None:
            hint = did_you_mean(entry.deck, bench.catalog.deck_coded)
            bench.refuse(f"{place} names the deck “{entry.deck}”, which this game does not have.{hint}")
        copies = {code: n for code, n in deck.cards.items() if n > 0 and code in bench.catalog.card_coded}
        if not copies:
            bench.refuse(f"{place} names the deck “{deck.name}” ({deck.code}), which is empty.")
        return copies
    names = [bench.rarity(name, place).name for name in dict.fromkeys(entry.rarities)]
    copies = {code: 1 for name in names for code in bench.pool_by_rarity.get(name, ())}
    wanted = " or ".join(names)
    if entry.attribute:
        meets, coded = matcher(entry.attribute), bench.catalog.card_coded
        codes = copies if names else [card.code for card in bench.pool]
        copies = {code: 1 for code in codes if meets(coded[code].attributes)}
        wanted = f"{wanted or 'cards'} with {entry.attribute}"
    if not copies:
        bench.refuse(f"{place} draws on {wanted}, but the pool has 0 such cards.")
    return copies
