"""One simulated player, who opens packs of one type until the collection is complete."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from boosters.opening import Dealt

WHOLE_SET = ""  # the goal that is no rarity's


class Wanted(NamedTuple):
    rarity: str
    copies: int
    rate: float  # copies per pack
    refund: int
    craft_cost: int | None


@dataclass(frozen=True)
class Scenario:
    wanted: Mapping[str, Wanted]  # by card code
    price: int
    scrap: bool  # sells each copy beyond those wanted


class Finish(NamedTuple):
    packs: int
    currency: int  # the most that the player was ever out of pocket
    crafted: int


@dataclass
class _Goal:
    missing: int = 0
    uncraftable: int = 0
    to_craft: int = 0  # the cost of crafting all that is missing
    saving: float = 0  # the part of that which the next pack is expected to save

    def change(self, card: Wanted, copies: int, cards: int) -> None:
        self.missing += copies
        if card.craft_cost is None:
            self.uncraftable += copies
        else:
            self.to_craft += copies * card.craft_cost
            self.saving += cards * card.rate * card.craft_cost


@dataclass
class Journey:
    finishes: dict[str, Finish] = field(default_factory=dict)  # by goal; absent if the packs ran out first
    gains: list[tuple[int, int]] = field(default_factory=list)  # (pack, currency spent) for each wanted copy
    crafts: list[int] = field(default_factory=list)  # currency spent after each copy crafted for the set
    packs: int = 0
    dealt: int = 0  # cards opened on the way to the whole set
    spent: int = 0


class Collector:
    """Crafts what is missing as soon as another pack is expected to save less than it costs."""

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.journey = Journey()
        self.missing = {code: card.copies for code, card in scenario.wanted.items()}
        self.goals: dict[str, _Goal] = {}
        self.balance = 0  # spent less refunded
        self.refunds_per_pack = 0.0
        for card in scenario.wanted.values():
            for name in (WHOLE_SET, card.rarity):
                self.goals.setdefault(name, _Goal()).change(card, card.copies, 1)

    def collect(self, packs: Iterable[Sequence[Dealt]]) -> Journey:
        self._finish_goals()
        for pack in packs:
            if not self.goals:
                break
            self._open(pack)
            self._finish_goals()
        return self.journey

    def _open(self, pack: Sequence[Dealt]) -> None:
        journey, wanted, missing = self.journey, self.scenario.wanted, self.missing
        journey.packs += 1
        self.balance += self.scenario.price
        journey.spent = max(journey.spent, self.balance)
        if WHOLE_SET in self.goals:
            journey.dealt += len(pack)
        for card in pack:
            if missing.get(card.code):
                self._gain(card.code)
            elif self.scenario.scrap and card.code in wanted:
                self.balance -= wanted[card.code].refund
            else:
                self.balance -= card.refund

    def _gain(self, code: str) -> None:
        card = self.scenario.wanted[code]
        self.missing[code] -= 1
        done = not self.missing[code]
        if done and self.scenario.scrap:
            self.refunds_per_pack += card.rate * card.refund
        for name in (WHOLE_SET, card.rarity):
            if name in self.goals:
                self.goals[name].change(card, -1, -done)
        if WHOLE_SET in self.goals:
            self.journey.gains.append((self.journey.packs, self.journey.spent))

    def _finish_goals(self) -> None:
        journey, net_price = self.journey, self.scenario.price - self.refunds_per_pack
        for name, goal in list(self.goals.items()):
            if not goal.missing or (not goal.uncraftable and goal.saving <= net_price):
                del self.goals[name]
                spent = max(journey.spent, self.balance + goal.to_craft)
                journey.finishes[name] = Finish(journey.packs, spent, goal.missing)
                if name == WHOLE_SET:
                    self._craft_cheapest_first()

    def _craft_cheapest_first(self) -> None:
        wanted, spent = self.scenario.wanted, self.balance
        for cost in sorted(
            wanted[code].craft_cost or 0 for code, n in self.missing.items() for _ in range(n)
        ):
            spent += cost
            self.journey.crafts.append(max(spent, self.journey.spent))
