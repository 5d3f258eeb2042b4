"""One pack's deal: a tier for each slot, then a card from each tier. Whole numbers only."""

from bisect import bisect_right, insort
from collections import defaultdict
from collections.abc import Mapping, Sequence

from boosters.exact import HUNDRED_PERCENT
from boosters.pity import Counter, apply_pity
from boosters.recipe import Recipe, RecipeCard, Tier
from boosters.stream import Stream


def deal_tiers(recipe: Recipe, stream: Stream, counters: Sequence[Counter] = ()) -> list[int]:
    """Deal the tier of each slot. Pity applies if the player's counters, one for each rule, are given."""
    if not counters:
        return recipe.plan.deal(stream)
    boosts = tuple(rule.boosts(counter) for rule, counter in zip(recipe.pity, counters, strict=True))
    tiers = recipe.boosted_plan(boosts).deal(stream)
    apply_pity(tiers, recipe.pity, counters, recipe.commonest, recipe.plan.guaranteed, stream)
    return tiers


def draw_cards(recipe: Recipe, tiers: Sequence[int], stream: Stream) -> list[RecipeCard]:
    """Draw a card for each slot, whatever the player owns."""
    if recipe.upgrades:
        return _draw_upgraded(recipe, tiers, stream, None)[0]
    cards, groups = recipe.cards, recipe.tiers
    drawn = []
    taken: dict[int, list[int]] = {}
    for index in tiers:
        tier = groups[index]
        if tier.unique:
            place = _pick_except(tier, gone := taken.setdefault(index, []), stream)
            insort(gone, place)
        else:
            place = stream.pick(tier.totals)
        drawn.append(cards[tier.cards[place]])
    return drawn


def draw_protected(
    recipe: Recipe, tiers: Sequence[int], stream: Stream, owned: Mapping[str, int]
) -> tuple[list[RecipeCard], set[str]]:
    """Draw a card for each slot, avoiding those held at their maximum. Also give the codes that began so."""
    if recipe.upgrades:
        return _draw_upgraded(recipe, tiers, stream, owned)
    full: dict[int, set[int]] = {}
    avoided: set[str] = set()
    for index in set(tiers):
        at_max = {place: code for place, code, most in recipe.maxima[index] if owned.get(code, 0) >= most}
        full[index] = set(at_max)
        avoided.update(at_max.values())

    drawn: list[RecipeCard] = []
    taken: dict[int, set[int]] = {index: set() for index in full}
    for index in tiers:
        tier = recipe.tiers[index]
        barred = taken[index] | full[index]
        place = _pick_except(tier, sorted(barred if len(barred) < len(tier.cards) else taken[index]), stream)
        if tier.unique:
            taken[index].add(place)
        drawn.append(card := recipe.cards[tier.cards[place]])
        if card.max_copies is not None and owned.get(card.code, 0) + drawn.count(card) >= card.max_copies:
            _mark_full(recipe, tier.cards[place], full)
    return drawn, avoided


def _draw_upgraded(
    recipe: Recipe, tiers: Sequence[int], stream: Stream, owned: Mapping[str, int] | None
) -> tuple[list[RecipeCard], set[str]]:
    """Draw for a pack with upgrades, with duplicate protection if `owned` is given.

    A slot's upgrade is rolled before its card, so that a foil slot avoids the foils that the player has
    enough of, and a full set of plain cards does not shut their foils out.
    """
    room = {}  # by card: the copies that the player may still take
    if owned is not None:
        limited = ((i, card.code, card.max_copies) for i, card in enumerate(recipe.cards))
        room = {i: most - owned.get(code, 0) for i, code, most in limited if most is not None}
    full = {card for card, copies in room.items() if copies <= 0}
    avoided = {recipe.codes[card] for card in full}
    drawn = []
    taken: dict[int, set[int]] = defaultdict(set)
    for index in tiers:
        tier = recipe.tiers[index]
        rolled = bisect_right(recipe.upgrade_totals, stream.below(HUNDRED_PERCENT))
        variants = recipe.upgrades[rolled].variants if rolled < len(recipe.upgrades) else {}
        barred = taken[index] | _full_places(tier, variants, full)
        place = _pick_except(tier, sorted(barred if len(barred) < len(tier.cards) else taken[index]), stream)
        if tier.unique:
            taken[index].add(place)
        forms = variants.get(tier.cards[place], (tier.cards[place],))
        forms = tuple(card for card in forms if card not in full) or forms
        drawn.append(recipe.cards[card := forms[stream.below(len(forms))]])
        if card in room:
            room[card] -= 1
            if room[card] <= 0:
                full.add(card)
    return drawn, avoided


def _full_places(tier: Tier, variants: Mapping[int, tuple[int, ...]], full: set[int]) -> set[int]:
    """Find the tier's cards that, under this upgrade, could only be dealt as a card that is full."""
    cards = enumerate(tier.cards) if full else ()
    return {place for place, card in cards if full.issuperset(variants.get(card, (card,)))}


def _mark_full(recipe: Recipe, card: int, full: dict[int, set[int]]) -> None:
    for index, places in full.items():
        members = recipe.tiers[index].cards
        if members[place := bisect_right(members, card) - 1] == card:
            places.add(place)


def _pick_except(tier: Tier, gone: Sequence[int], stream: Stream) -> int:
    """Pick by weight as if the places in `gone`, which is sorted, were not in the tier. Never retries."""
    totals, weights = tier.totals, tier.weights
    left = totals[-1] - sum(weights[place] for place in gone)
    point = stream.below(left) if len(weights) - len(gone) > 1 else 0
    for place in gone:
        if point < totals[place] - weights[place]:
            break
        point += weights[place]
    return bisect_right(totals, point)
