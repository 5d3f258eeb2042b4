"""One simulated player's wallet, under the site's rules. A test plays a month on both, step by step."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from datetime import date

from balancing.calendar.world import Bundle, Day, QuestTerms, Ware, World
from boosters import pity
from boosters.opening import Pack, open_packs
from collecting.days import first_day
from collecting.models import MAIN, LedgerEntry
from guards import limits
from shop.offers.models import OFFER, WELCOME
from shop.quests.models import COMPLETING, QUEST, Goal

Reason = LedgerEntry.Reason
Key = tuple[str, date | None]  # a name, and the first day of a period


class Account:
    """Holds a player's currency, cards and quests, and counts their sources by the ledger's reasons."""

    def __init__(self, world: World, seed: str) -> None:
        self.world, self.seed, self.day = world, seed, world.days[0]
        self.balances: Counter[str] = Counter()
        self.owned: dict[str, int] = {}
        self.found: list[str] = []  # each card's code, in the order in which they first came
        self.sealed: Counter[str] = Counter()
        self.opened = 0
        self.earned: dict[str, Counter[str]] = defaultdict(Counter)  # by reason, then currency
        self.spent: dict[str, Counter[str]] = defaultdict(Counter)
        self.packs_from: Counter[str] = Counter()
        self.cards_from: Counter[str] = Counter()  # first copies only
        self.bought: Counter[tuple[str, str]] = Counter()
        self._bought_in: Counter[Key] = Counter()
        self._pity: dict[str, pity.Counter] = {}
        self._in_decks: Counter[str] = Counter()
        self._spares: set[str] = set()
        self._rewarded_today = 0
        self._last_came: date | None = None
        self._progress: Counter[Key] = Counter()
        self._done: set[Key] = set()
        self._unpaid: list[QuestTerms] = []

    def come(self, day: Day) -> None:
        """Begin a day. The first brings the starting balance and the welcome gift."""
        self.day, self._rewarded_today = day, 0
        for quest in day.quests:
            if (key := self._key(quest)) in self._done:
                continue
            if quest.goal == Goal.STREAK and (not self._last_came or (day.date - self._last_came).days > 1):
                self._progress[key] = 0
            elif quest.goal in COMPLETING or (quest.goal == Goal.COLLECT_CARDS and not quest.per):
                self._progress[key] = 0  # a collection counts whenever it was gathered
                self._advance(quest, len(quest.cards.intersection(self.owned)))
        if self._last_came is None:
            self._move(Reason.STARTING_BALANCE.value, {MAIN: self.world.starting_balance})
            self._give(WELCOME, day.era.welcome)
        self._last_came = day.date
        self._count(Goal.STREAK)
        self._pay_quests()

    def play_match(self, won: bool) -> None:
        reward, cap = self.world.win if won else self.world.loss, self.world.daily_cap
        if cap is not None:
            reward = min(reward, cap - self._rewarded_today)
        self._rewarded_today += reward
        self._move(Reason.REWARD.value, {MAIN: reward})
        self._count(Goal.PLAY_MATCHES)
        self._count(Goal.WIN_MATCHES, int(won))
        self._pay_quests()

    def may_buy(self, ware: Ware) -> bool:
        """Say whether the limit and the stock allow one more. Nobody else is taken to buy of the stock."""
        if ware.in_stock is not None and self.bought[ware.kind, ware.slug] >= ware.in_stock:
            return False
        return ware.limit is None or self._bought_in[self._key(ware)] < ware.limit

    def buy(self, ware: Ware) -> None:
        self.bought[ware.kind, ware.slug] += 1
        self._bought_in[self._key(ware)] += 1
        self._give(
            OFFER if ware.kind == "offer" else Reason.PURCHASE.value, ware.gives, {ware.currency: ware.cost}
        )
        self._pay_quests()

    def open(self, slug: str) -> None:
        """Open sealed packs of one type through the real dealer, as many as the site opens at once."""
        count, terms = min(self.sealed[slug], limits.MAX_OPENED_AT_ONCE), self.day.era.packs[slug]
        packs = [Pack(terms.recipe, self.pack_seed(self.opened + n), terms.pity_keys) for n in range(count)]
        self.sealed[slug] -= count
        self.opened += count
        for opened in open_packs(packs, self._pity, self._copies_of):
            self._pity.update(opened.counters)
            for card in opened.cards:
                if card.mark != "max":
                    self._add(Reason.REFUND.value, card.code, 1)
            refund = sum(card.refund for card in opened.cards)
            self._move(Reason.REFUND.value, {self.world.craft_currency: refund})
        self._count(Goal.OPEN_PACKS, count)
        self._pay_quests()

    def pack_seed(self, number: int) -> bytes:
        return f"{self.seed}:{number}".encode()

    def scrap_spares(self) -> None:
        """Scrap the copies past what a deck can take and past what any of the player's decks lists."""
        refund = 0
        for code in self._spares:
            kept = max(self.world.copies_kept, self._in_decks[code])
            if (each := self.world.cards[code].refund) and self.owned[code] > kept:
                refund += each * (self.owned[code] - kept)
                self.owned[code] = kept
        self._spares.clear()
        self._move(Reason.SCRAP.value, {self.world.craft_currency: refund})

    def craft(self, code: str) -> None:
        self._move(Reason.CRAFT.value, {self.world.craft_currency: -(self.world.cards[code].craft_cost or 0)})
        self._add(Reason.CRAFT.value, code, 1)
        self._count(Goal.CRAFT_CARDS, card=code)
        self._pay_quests()

    def _copies_of(self, codes: set[str]) -> dict[str, int]:
        return {code: self.owned[code] for code in codes if code in self.owned}

    def _move(self, reason: str, amounts: Mapping[str, int]) -> None:
        for code, amount in amounts.items():
            if amount:
                self.balances[code] += amount
                (self.earned if amount > 0 else self.spent)[reason][code] += abs(amount)

    def _give(self, reason: str, bundle: Bundle, price: Mapping[str, int] | None = None) -> None:
        currency = Counter(bundle.contents.currency)
        currency.subtract(price or {})
        for code, copies in bundle.contents.cards.items():
            card = self.world.cards[code]
            room = copies if card.max_copies is None else card.max_copies - self.owned.get(code, 0)
            if fitting := min(copies, room):
                self._add(reason, code, fitting)
            currency[self.world.craft_currency] += (copies - fitting) * card.refund
        for deck in bundle.decks:
            self._in_decks |= Counter(deck)
        self.sealed.update(bundle.contents.packs)
        self.packs_from[reason] += bundle.contents.packs.total()
        self._move(reason, currency)

    def _add(self, reason: str, code: str, copies: int) -> None:
        held = self.owned.get(code, 0)
        self.owned[code] = held + copies
        if held + copies > self.world.copies_kept:
            self._spares.add(code)
        if not held:
            self.found.append(code)
            self.cards_from[reason] += 1
            for goal in (Goal.COLLECT_CARDS, *COMPLETING):
                self._count(goal, card=code)

    def _key(self, part: Ware | QuestTerms) -> Key:
        name = f"{part.kind} {part.slug}" if isinstance(part, Ware) else part.slug
        return name, first_day(part.per, self.day.date) if part.per else None

    def _count(self, goal: str, times: int = 1, card: str | None = None) -> None:
        for quest in self.day.quests:
            if quest.goal == goal and (card is None or card in quest.cards):
                self._advance(quest, times)

    def _advance(self, quest: QuestTerms, times: int) -> None:
        if (key := self._key(quest)) not in self._done:
            self._progress[key] += times
            if self._progress[key] >= quest.count:
                self._done.add(key)
                self._unpaid.append(quest)

    def _pay_quests(self) -> None:
        while self._unpaid:
            self._give(QUEST, self._unpaid.pop(0).gives)
