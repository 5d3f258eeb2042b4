"""Each card's expected copies per pack, and its chance of turning up at all."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache

import numpy as np

from boosters.errors import OutOfReach
from boosters.odds.reach import Reach
from boosters.odds.unique import inclusion
from boosters.plans import Layout, LayoutPlan, Plan, Roll, RulePlan
from boosters.recipe import Recipe
from boosters.rule_chain import Floats, rule_hit

MOST_STEPS = 300_000
CARDS_PER_STEP = 1_000  # an operation on this many cards costs about as much as starting one

Counts = tuple[int, ...]
States = dict[tuple[int, Counts], Floats]


def card_odds(recipe: Recipe, tier_means: Sequence[float]) -> tuple[list[float], list[float]]:
    """Return each card's mean copies and its chance of turning up, in the order of the recipe's cards."""
    reaches = [Reach.of_cards(recipe, tier) for tier in recipe.tiers]
    return target_odds(recipe.plan, reaches, len(recipe.cards), tier_means)


def target_odds(
    plan: Plan, reaches: Sequence[Reach], targets: int, tier_means: Sequence[float]
) -> tuple[list[float], list[float]]:
    """Return the mean copies and the chance of turning up of each target, given each tier's reach."""
    expected = np.zeros(targets)
    for reach, mean in zip(reaches, tier_means, strict=True):
        if not reach.tier.unique:
            expected[reach.members] += mean * reach.shares
    if isinstance(plan, RulePlan):
        return expected.tolist(), _present_under_rules(plan, reaches, targets)
    walk = _Walk(plan, reaches, targets)
    expected += walk.expected_of_unique()
    # 1 - absent loses the digits of a tiny chance, which is then as good as equal to the mean.
    return expected.tolist(), np.where(
        expected < 1e-8, expected, np.clip(1 - walk.absent(), 0, expected)
    ).tolist()


def _present_under_rules(plan: RulePlan, reaches: Sequence[Reach], targets: int) -> list[float]:
    shares: list[tuple[tuple[int, float], ...]] = [()] * targets
    for tier, reach in enumerate(reaches):
        for target, share in zip(reach.members.tolist(), reach.shares.tolist(), strict=True):
            shares[target] += ((tier, share),)
    # A rule's cards are equally likely, so few of these differ.
    chances = {each: rule_hit(plan, dict(each)) if each else 0.0 for each in set(shares)}
    return [chances[each] for each in shares]


class _Walk:
    """Follows each layout slot by slot, for many cards at once.

    A state is the number of slots dealt and the count drawn from each unique tier being tracked. Its value is
    the chance of reaching it without any other tier having dealt the card.
    """

    def __init__(self, plan: LayoutPlan, reaches: Sequence[Reach], targets: int) -> None:
        self.plan, self.reaches, self.targets = plan, reaches, targets
        self.steps = 0
        self.most_steps = MOST_STEPS * (
            1 + max(targets, *(len(each.tier.cards) for each in reaches)) // 10_000
        )
        self.included: dict[int, Floats] = {}  # by unique tier: [number drawn, card of the tier]
        self.hits: dict[int, Floats] = {}  # by unique tier: [number drawn, member of its reach]
        self.counts = {i: self._outcomes((i,), _no_hit) for i, each in enumerate(reaches) if each.tier.unique}
        for index, counts in self.counts.items():
            draws = {count for (count,) in counts}
            self.included[index] = inclusion(reaches[index].tier.weights, draws, self._spend)
            self.hits[index] = reaches[index].hits(self.included[index], draws, self._spend)

    def expected_of_unique(self) -> Floats:
        expected = np.zeros(self.targets)
        for index, counts in self.counts.items():
            drawn = np.sum([chance * self.included[index][count] for (count,), chance in counts.items()], 0)
            expected[self.reaches[index].members] += self.reaches[index].copies(drawn)
        return expected

    def absent(self) -> Floats:
        unique_tiers: list[tuple[int, ...]] = [()] * self.targets
        for index in self.counts:
            for card in self.reaches[index].members.tolist():
                unique_tiers[card] += (index,)
        alike = defaultdict(list)
        for card, tracked in enumerate(unique_tiers):
            alike[tracked].append(card)
        absent = np.zeros(self.targets)
        for tracked, cards in alike.items():
            absent[cards] = self._absent(tracked, np.array(cards))
        return absent

    def _absent(self, tracked: tuple[int, ...], cards: np.ndarray) -> Floats:
        @cache
        def share_of(index: int) -> Floats:
            reach = self.reaches[index]
            return np.zeros(1) if reach.tier.unique else _spread(reach, cards)

        def hit(roll: Roll) -> Floats:
            self._spend(len(roll.tiers), len(cards))
            return sum((chance * share_of(index) for index, chance in roll.chances.items()), np.zeros(1))

        places = [np.searchsorted(self.reaches[index].members, cards) for index in tracked]
        absent = np.zeros(len(cards))
        for counts, chance in self._outcomes(tracked, hit).items():
            self._spend(len(tracked), len(cards))
            for index, count, place in zip(tracked, counts, places, strict=True):
                chance = chance * (1 - self.hits[index][count, place])
            absent += chance
        return absent

    def _outcomes(self, tracked: tuple[int, ...], hit: Callable[[Roll], Floats]) -> dict[Counts, Floats]:
        outcomes: dict[Counts, Floats] = {}
        for layout in self.plan.layouts:
            for (_, counts), chance in self._layout(layout, tracked, cache(hit)).items():
                outcomes[counts] = outcomes.get(counts, 0) + chance * (layout.weight / self.plan.totals[-1])
        return outcomes

    def _layout(self, layout: Layout, tracked: tuple[int, ...], hit: Callable[[Roll], Floats]) -> States:
        states: States = {(0, (0,) * len(tracked)): np.ones(1)}
        for slots in layout.slots:
            ways = slots.most - slots.least + 1
            step = self._deal(states, slots.roll, slots.least, tracked, hit(slots.roll))
            states = {key: chance / ways for key, chance in step.items()}
            for _ in range(ways - 1):
                step = self._deal(step, slots.roll, 1, tracked, hit(slots.roll))
                _add(states, step, 1 / ways)
        if layout.rest:
            before, states = states, {}
            for key, chance in before.items():
                _add(
                    states,
                    self._deal({key: chance}, layout.rest, layout.size - key[0], tracked, hit(layout.rest)),
                )
        return states

    def _deal(self, states: States, roll: Roll, count: int, tracked: tuple[int, ...], hit: Floats) -> States:
        moves = [(place, roll.chances[tier]) for place, tier in enumerate(tracked) if tier in roll.chances]
        self._spend(len(states), len(hit))
        if not moves:
            miss = (1 - hit) ** count
            return {(dealt + count, counts): chance * miss for (dealt, counts), chance in states.items()}
        if len(roll.tiers) == 1:
            place = moves[0][0]
            return {(dealt + count, _plus(counts, place, count)): p for (dealt, counts), p in states.items()}
        others = roll.weight_of(set(roll.tiers) - set(tracked)) / roll.totals[-1]
        for _ in range(count):
            self._spend(len(states) * (len(moves) + 1), len(hit))
            before, states = states, {}
            if others:
                _add(states, {(dealt + 1, counts): p for (dealt, counts), p in before.items()}, others - hit)
            for place, chance in moves:
                moved = {(dealt + 1, _plus(counts, place, 1)): p for (dealt, counts), p in before.items()}
                _add(states, moved, chance)
        return states

    def _spend(self, operations: int, cards: int = 0) -> None:
        self.steps += operations * (1 + cards // CARDS_PER_STEP)
        if self.steps > self.most_steps:
            raise OutOfReach


def _no_hit(roll: Roll) -> Floats:
    return np.zeros(1)


def _plus(counts: Counts, place: int, more: int) -> Counts:
    return (*counts[:place], counts[place] + more, *counts[place + 1 :])


def _add(total: States, more: States, factor: float | Floats = 1.0) -> None:
    for key, chance in more.items():
        total[key] = total.get(key, 0) + chance * factor


def _spread(reach: Reach, cards: np.ndarray) -> Floats:
    """Return each of these cards' share of the tier: 0 for those outside it."""
    places = np.minimum(np.searchsorted(reach.members, cards), len(reach.members) - 1)
    return np.where(reach.members[places] == cards, reach.shares[places], 0.0)
