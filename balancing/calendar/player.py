"""Decides what a simulated player does on each day. They want one copy of every card."""

from collections import Counter
from collections.abc import Callable
from random import Random
from typing import NamedTuple

from balancing.calendar.account import Account
from balancing.calendar.world import Day, Era, Ware

WEEKDAYS = (5, 2, 6, 4, 0, 3, 1)  # whoever plays n days a week plays on the first n of these; Monday is 0
MOST_OF_ONE = 50  # purchases of one product in a day, so that a money loop ends
DAYS_OF_SAVING = 14  # nobody saves up for what is further off than this
UNCRAFTABLE = 10  # such a card is worth this many times the dearest that can be crafted
LEAST_PRICE = 0.01  # of the cost, however much of it comes back


class Habit(NamedTuple):
    days_a_week: int
    matches_a_day: int


class Player:
    """Plays their matches, takes what is free, and spends on what brings most missing cards for its price.

    A missing card is worth what it costs to craft, so they craft once no purchase brings more than it costs.
    `pause` is called between steps, and may raise to stop them.
    """

    def __init__(
        self, account: Account, habit: Habit, win_rate: float, pause: Callable[[], object] = lambda: None
    ) -> None:
        self.account, self.habit, self.win_rate, self.pause = account, habit, win_rate, pause
        self.world, self.luck = account.world, Random(account.seed)
        self.era: Era | None = None
        self.missing: dict[str, int] = {}  # worth by code
        self.missing_worth = 0
        self.pack_worth: dict[str, float] = {}  # of the missing cards in one pack, on average
        self.to_craft: list[tuple[int, str]] = []  # the cheapest last
        self.noticed = 0

    def live(self, day: Day) -> None:
        """Spend a day. They come on the first one, and then on their days of the week."""
        account = self.account
        if self.era and day.date.weekday() not in WEEKDAYS[: self.habit.days_a_week]:
            return
        account.come(day)
        if day.era is not self.era:
            self._look_over(day.era)
        for _ in range(self.habit.matches_a_day):
            account.play_match(self.luck.random() < self.win_rate)
        today: Counter[Ware] = Counter()
        while True:
            self._tidy_up()
            wares = [ware for ware in day.wares if today[ware] < MOST_OF_ONE and account.may_buy(ware)]
            if (step := self._next_step(wares)) is None:
                return
            if isinstance(step, Ware):
                today[step] += 1
                account.buy(step)
            else:
                account.craft(step)

    def _look_over(self, era: Era) -> None:
        """Work out afresh what is missing, now that other sets are out."""
        self.era, self.noticed = era, len(self.account.found)
        costs = {code: self.world.cards[code].craft_cost for codes in era.sets.values() for code in codes}
        dearest = max(filter(None, costs.values()), default=1)
        lacked = sorted(costs.keys() - self.account.owned.keys())
        self.missing = {c: UNCRAFTABLE * dearest if costs[c] is None else costs[c] or 0 for c in lacked}
        self.missing_worth = sum(self.missing.values())
        self.to_craft = sorted(((self.missing[c], c) for c in lacked if costs[c] is not None), reverse=True)
        self.pack_worth = {
            slug: sum(rate * self.missing.get(code, 0) for code, rate in pack.rates.items())
            for slug, pack in era.packs.items()
        }

    def _tidy_up(self) -> None:
        """Open every sealed pack, scrap the spares, and strike the new cards off the list."""
        account = self.account
        self.pause()
        while slug := next((slug for slug, count in account.sealed.items() if count), None):
            account.open(slug)
            self.pause()
        account.scrap_spares()
        for code in account.found[self.noticed :]:
            if worth := self.missing.pop(code, 0):
                self.missing_worth -= worth
                for slug, pack in account.day.era.packs.items():
                    self.pack_worth[slug] -= worth * pack.rates.get(code, 0)
        self.noticed = len(account.found)
        while self.to_craft and self.to_craft[-1][1] not in self.missing:
            self.to_craft.pop()

    def _next_step(self, wares: list[Ware]) -> Ware | str | None:
        """Choose a ware to buy or the code of a card to craft, or None if it is time to save."""
        balances, craft = self.account.balances, self.world.craft_currency
        for ware in wares:
            gives = ware.gives.contents.currency.get(ware.currency, 0)
            if not ware.cost or balances[ware.currency] >= ware.cost < gives:
                return ware
        wares = [ware for ware in wares if self._within_reach(ware)]
        crafting: dict[str, tuple[float, Ware | None]] = {craft: (1, None)} if self.to_craft else {}
        direct = self._best_buys(wares, crafting, {})
        best = self._best_buys(wares, crafting, {code: ratio for code, (ratio, _) in direct.items()})
        for code, (_, choice) in best.items():
            cost, step = (choice.cost, choice) if choice else self.to_craft[-1]
            if cost <= balances[code]:
                return step
        return None

    def _best_buys(
        self, wares: list[Ware], start: dict[str, tuple[float, Ware | None]], values: dict[str, float]
    ) -> dict[str, tuple[float, Ware | None]]:
        """Find each currency's best use, and the worth of one unit in it. `values` prices currency given."""
        best, packs = dict(start), self.account.day.era.packs
        for ware in wares:
            currency, cards, sealed = ware.gives.contents
            worth = sum(self.missing.get(code, 0) for code in cards) + sum(
                count * self.pack_worth[slug] for slug, count in sealed.items()
            )
            worth = min(worth, self.missing_worth)
            worth += sum(n * values.get(code, 0) for code, n in currency.items() if code != ware.currency)
            price: float = ware.cost - currency.get(ware.currency, 0)
            if ware.currency == self.world.craft_currency:
                price -= sum(count * packs[slug].refund for slug, count in sealed.items())
            ratio = worth / max(price, LEAST_PRICE * ware.cost)
            if worth > 1e-7 and ratio > best.get(ware.currency, (0, None))[0]:
                best[ware.currency] = ratio, ware
        return best

    def _within_reach(self, ware: Ware) -> bool:
        """Say whether the player has the price, or soon will at the pace of their income so far."""
        account = self.account
        if (short := ware.cost - account.balances[ware.currency]) <= 0:
            return True
        days = (account.day.date - self.world.days[0].date).days + 1
        return short <= DAYS_OF_SAVING * sum(each[ware.currency] for each in account.earned.values()) / days
