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
    two_currencies: bool = False  # refunds pay for crafting alone, and are all that does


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
    """A player who crafts what is missing once another pack is expected to save less than it costs.

    Where crafting has a currency of its own, they craft as soon as their refunds pay for it.
    """

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.journey = Journey()
        self.missing = {code: card.copies for code, card in scenario.wanted.items()}
        self.goals: dict[str, _Goal] = {}
        self.balance = 0  # spent less refunded
        self.craft_balance = 0  # with two currencies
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
                self._refund(wanted[card.code].refund)
            else:
                self._refund(card.refund)

    def _refund(self, amount: int) -> None:
        if self.scenario.two_currencies:
            self.craft_balance += amount
        else:
            self.balance -= amount

    def _would_craft(self, goal: _Goal) -> bool:
        if self.scenario.two_currencies:
            return goal.to_craft <= self.craft_balance
        return goal.saving <= self.scenario.price - self.refunds_per_pack

    def _out_of_pocket(self, craft_cost: int) -> int:
        """Return the most that the player was ever down in the pack's currency, after such a craft."""
        return max(self.journey.spent, self.balance + (0 if self.scenario.two_currencies else craft_cost))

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
        journey = self.journey
        for name, goal in list(self.goals.items()):
            if not goal.missing or (not goal.uncraftable and self._would_craft(goal)):
                del self.goals[name]
                spent = self._out_of_pocket(goal.to_craft)
                journey.finishes[name] = Finish(journey.packs, spent, goal.missing)
                if name == WHOLE_SET:
                    self._craft_cheapest_first()

    def _craft_cheapest_first(self) -> None:
        wanted, spent = self.scenario.wanted, 0
        for cost in sorted(
            wanted[code].craft_cost or 0 for code, n in self.missing.items() for _ in range(n)
        ):
            spent += cost
            self.journey.crafts.append(self._out_of_pocket(spent))
