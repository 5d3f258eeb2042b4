"""Copies a game, day by day, into a `World`."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from typing import Any

from balancing.calendar.world import Bundle, CardTerms, Day, Era, PackTerms, QuestTerms, Ware, World
from balancing.stock import Stock, goods_of, is_on_at
from boosters.odds import odds_of
from collecting.display import CardFace, game_cards
from collecting.editing.recipes import pools_of
from collecting.journal.goods import Goods
from collecting.models import Box, Game, PackType
from collecting.models.visibility import previewing
from collecting.sets.pools import Pools
from matches.ending import reward_for
from matches.models import Outcome
from shop.offers.terms import Product, availability
from shop.quests.models import ABOUT_CARDS, COMPLETING, Quest

PLAY_TIME = time(19)  # in the game's time zone


def play_moment(game: Game, day: date) -> datetime:
    """Return the moment at which simulated players come on a date."""
    return datetime.combine(day, PLAY_TIME, game.zone)


@previewing()
def read_world(game: Game, first: date, days: int, against: str) -> World:
    """Read what is released, on sale and asked for on each of so many days. Draft sets never come out."""
    stock, today, faces = Stock(game), pools_of(game), game_cards(game).cards
    views: dict[frozenset[int], _View] = {}
    compiled: dict[str, PackTerms] = {}
    calendar = []
    for day in (first + timedelta(n) for n in range(days)):
        pools = Pools(game, today.whole, today.sets, play_moment(game, day))
        if (held_back := frozenset(each.pk for each in pools.held_back)) not in views:
            views[held_back] = _View(stock, pools, faces, compiled)
        view = views[held_back]
        wares = [ware for product, ware in view.wares if is_on_at(product, pools.at)]
        quests = [terms for quest, terms in view.quests if is_on_at(quest, pools.at)]
        calendar.append(Day(day, view.era, wares, quests))
    return World(
        days=calendar,
        cards={
            face.code: CardTerms(face.set, face.rarity.max_copies, face.rarity.refund, face.rarity.craft_cost)
            for face in faces
        },
        currencies=stock.currency_names,
        craft_currency=game.craft_currency,
        starting_balance=game.starting_balance,
        win=reward_for(game, against, Outcome.WIN),
        loss=reward_for(game, against, Outcome.LOSE),
        daily_cap=game.daily_reward_cap,
        copies_kept=game.deck_max_copies,
    )


class _View:
    """The game while one choice of its sets is out. `compiled` keeps the odds that other views worked out."""

    def __init__(
        self, stock: Stock, pools: Pools, faces: list[CardFace], compiled: dict[str, PackTerms]
    ) -> None:
        self.stock, self.pools = stock, pools
        self.faces = [face for face in faces if face.code not in pools.cards]
        self.packs = dict(self._packs(compiled))
        sets = defaultdict(set)
        for face in filter(_is_collected, self.faces):
            sets[face.set].add(face.code)
        collected = {name: frozenset(codes) for name, codes in sets.items()}
        self.era = Era(collected, self.packs, self._bundle(self._released(stock.welcome)))
        self.wares = [(each, self._ware(each)) for each in stock.products if self._is_out(each)]
        quests = [(each, self._quest(each)) for each in stock.quests if self._is_out(each)]
        self.quests = [(quest, terms) for quest, terms in quests if terms.count]

    def _packs(self, compiled: dict[str, PackTerms]) -> Iterator[tuple[str, PackTerms]]:
        for pack in self.stock.packs:
            then = self.pools.compile(pack.name, pack.composed, pack.pk)
            if then.recipe and not then.waits:
                if (key := f"{pack.slug} {then.recipe.digest}") not in compiled:
                    rates = {
                        card["code"]: card["expected_per_pack"] for card in odds_of(then.recipe)["cards"]
                    }
                    refund = sum(rates.get(card.code, 0) * card.refund for card in then.recipe.cards)
                    compiled[key] = PackTerms(then.recipe, pack.pity_keys, rates, refund)
                yield pack.slug, compiled[key]

    def _released(self, goods: Goods) -> Goods:
        """Return the goods without what is not out yet."""
        waiting = {
            "cards": self.pools.cards,
            "decks": self.pools.decks,
            "packs": {pack.slug for pack in self.stock.packs} - self.packs.keys(),
            "boxes": {box.slug for box in self.stock.boxes if box.pack.slug not in self.packs},
        }
        parts: dict[str, Any] = dict(goods)
        left: Any = {}
        for part, named in parts.items():
            kept = [name for name in named if name not in waiting.get(part, ())]
            left[part] = kept if part == "decks" else {name: named[name] for name in kept}
        released: Goods = left
        return released

    def _is_out(self, part: Product | Quest) -> bool:
        if isinstance(part, Quest) and part.set and all(face.set != part.set for face in self.faces):
            return False
        return self._released(goods_of(part)) == goods_of(part)

    def _bundle(self, goods: Goods) -> Bundle:
        return Bundle(self.stock.unpack(goods), [self.stock.decks[code] for code in goods.get("decks", ())])

    def _ware(self, product: Product) -> Ware:
        limit = product.limit or {}
        return Ware(
            kind="pack" if isinstance(product, PackType) else "box" if isinstance(product, Box) else "offer",
            slug=product.slug,
            name=product.name,
            cost=product.cost or 0,
            currency=product.currency,
            gives=self._bundle(goods_of(product)),
            limit=limit.get("count"),
            per=limit.get("per") or "",
            in_stock=availability(product, None, self.stock.now).in_stock,
        )

    def _quest(self, quest: Quest) -> QuestTerms:
        completing = quest.goal in COMPLETING
        cards = frozenset(
            face.code
            for face in (self.faces if quest.goal in ABOUT_CARDS else ())
            if quest.set in ("", face.set)
            and quest.rarity in ("", face.rarity.name)
            and (_is_collected(face) or not completing)
        )
        count = len(cards) if completing else quest.count
        return QuestTerms(quest.slug, quest.goal, count, quest.per, cards, self._bundle(quest.goods))


def _is_collected(face: CardFace) -> bool:
    return face.kind == "card" and not face.variant_of
