"""Reads what a game sells and gives, now or later, and what each thing is worth in currency."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from django.db.models.functions import Coalesce
from django.utils import timezone

from balancing.refunds import Payback, payback, with_one_card_a_tier
from boosters.odds import odds_of
from collecting.editing.goods_parts import problem_of
from collecting.journal.goods import Goods
from collecting.journal.stored import still_there
from collecting.models import MAIN, Box, Card, Currency, Game, PackType, StoredRecipe
from collecting.odds.published import odds_under
from guards.caching import kept
from shop.offers.models import Offer
from shop.offers.terms import Product
from shop.quests.models import Quest


class Contents(NamedTuple):
    """Some goods with their boxes and decks unpacked."""

    currency: dict[str, int]
    cards: Counter[str]
    packs: Counter[str]


def goods_of(part: Product | Quest) -> Goods:
    """Return what one purchase of a product, or one quest, gives."""
    if isinstance(part, PackType):
        return {"packs": {part.slug: 1}}
    return {"boxes": {part.slug: 1}} if isinstance(part, Box) else part.goods


def is_on_at(part: Product | Quest, moment: datetime) -> bool:
    """Say whether a product or a quest has begun and not ended."""
    return (part.starts_at or moment) <= moment and (part.ends_at is None or moment < part.ends_at)


class Stock:
    """A game's packs, boxes, offers, quests and welcome gift. It reads them afresh, for imports too."""

    def __init__(self, game: Game) -> None:
        self.game, self.now = game, timezone.now()
        self.packs = list(game.pack_types.all())
        self.boxes = list(game.boxes.select_related("pack"))
        self.working = [pack for pack in self.packs if pack.recipe_digest]

    @cached_property
    def problems(self) -> dict[Offer | Quest, str]:
        """Say what is wrong with each offer and quest that has not ended: "" for one that is whole."""
        parts: list[Offer | Quest] = [*self.game.offers.all(), *self.game.quests.all()]
        return {part: problem_of(part) for part in parts if self._lasts(part)}

    @cached_property
    def products(self) -> list[Product]:
        """List the packs, boxes and offers that are on sale now, or will be."""
        sealed: list[PackType | Box] = [*self.packs, *self.boxes]
        offers = [part for part, problem in self.problems.items() if isinstance(part, Offer) and not problem]
        dealt = {pack.slug for pack in self.working}
        return [
            *(each for each in sealed if each.on_sale and self._lasts(each)),
            *(offer for offer in offers if dealt.issuperset(self.unpack(offer.goods).packs)),
        ]

    @cached_property
    def quests(self) -> list[Quest]:
        """List the quests that are on now, or will be."""
        return [part for part, problem in self.problems.items() if isinstance(part, Quest) and not problem]

    @cached_property
    def welcome(self) -> Goods:
        return still_there(self.game, self.game.welcome)

    @cached_property
    def currency_names(self) -> dict[str, str]:
        others = Currency.with_retired.filter(game=self.game).values_list("code", "name")
        return {MAIN: self.game.currency} | dict(others)

    @cached_property
    def decks(self) -> dict[str, dict[str, int]]:
        """Return the copies that each of the creator's decks gives, by the deck's code and the card's."""
        playable = set(self.game.cards.filter(kind=Card.Kind.CARD).values_list("code", flat=True))
        return {
            deck.code: {code: copies for code, copies in deck.cards.items() if code in playable}
            for deck in self.game.decks.all()
        }

    @cached_property
    def refunds(self) -> dict[str, int]:
        """Return what scrapping one copy pays, by the card's code."""
        return dict(self.game.cards.values_list("code", Coalesce("refund", "rarity__refund")))

    def unpack(self, goods: Goods) -> Contents:
        cards, packs = Counter(goods.get("cards", {})), Counter(goods.get("packs", {}))
        for code in goods.get("decks", ()):
            cards.update(self.decks[code])
        boxes = goods.get("boxes", {})
        for box in self.boxes if boxes else ():
            if box.slug in boxes:
                packs[box.pack.slug] += box.count * boxes[box.slug]
        return Contents(dict(goods.get("currency", {})), cards, packs)

    def worth(self, goods: Goods) -> dict[str, Payback]:
        """Return what the goods pay a player who scraps every card, in each currency that they do pay."""
        contents, craft = self.unpack(goods), self.game.craft_currency
        lines = defaultdict(list, {code: [Payback(n, n)] for code, n in contents.currency.items()})
        scrapped = sum(self.refunds[code] * copies for code, copies in contents.cards.items())
        lines[craft].append(Payback(scrapped, scrapped))
        for pack in self.working:
            if count := contents.packs[pack.slug]:
                back = _payback_under(pack.recipe_digest)
                lines[craft].append(Payback(count * back.certain, count * back.expected))
        return {code: total for code, each in lines.items() if (total := _added(each)).expected}

    def _lasts(self, part: Product | Quest) -> bool:
        return part.ends_at is None or part.ends_at > self.now


@kept
def _payback_under(recipe_digest: str) -> Payback:
    recipe = StoredRecipe.load(recipe_digest)
    small = with_one_card_a_tier(recipe)
    return payback(small, odds_of(small)) if small else payback(recipe, odds_under(recipe_digest))


def _added(paybacks: Iterable[Payback]) -> Payback:
    certain, expected = zip(*paybacks, strict=True)
    return Payback(sum(certain), sum(expected))
