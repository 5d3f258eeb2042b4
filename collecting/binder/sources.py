"""Which packs a card is found in, and which is the best buy for a wishlist. Both are before pity."""

from collections.abc import Collection
from functools import lru_cache
from math import prod
from typing import NamedTuple

from boosters.errors import OutOfReach
from boosters.odds import chance_of_cards
from boosters.wording import one_in, percent
from collecting.journal.currencies import currencies_of
from collecting.models import Box, Game, PackType, StoredRecipe
from collecting.odds.published import odds_under
from guards.caching import kept


class Chance(NamedTuple):
    """The chance that one pack holds at least one of the cards in question."""

    value: float
    exact: bool

    @property
    def percent(self) -> str:
        return percent(self.value, 3)

    @property
    def one_in(self) -> str:
        return one_in(self.value)


class Source(NamedTuple):
    pack: PackType
    chance: Chance  # nought for a card that only pity deals


class Buy(NamedTuple):
    pack: PackType
    box: Box | None
    cost: int
    chance: Chance
    cards: int  # how many of the wanted ones can drop

    @property
    def product(self) -> PackType | Box:
        return self.box or self.pack

    @property
    def cost_per_hit(self) -> float:
        """Work out what is spent on average for each pack that holds a wanted card."""
        return self.cost / (self.box.count if self.box else 1) / self.chance.value


def found_in(game: Game, code: str) -> list[Source]:
    """List the packs that can hold this card, the likeliest first."""
    sources = []
    for pack in _working_packs(game):
        chances, exact = _card_chances(pack.recipe_digest)
        if code in chances:
            sources.append(Source(pack, Chance(chances[code], exact)))
    return sorted(sources, key=lambda source: -source.chance.value)


def best_buys(game: Game, codes: Collection[str]) -> list[Buy]:
    """List the packs and boxes on sale that can give one of these cards, the cheapest for each hit first.

    Prices in different currencies cannot be compared, so each currency is ranked by itself.
    """
    boxes, buys = list(game.boxes.exclude(cost=None)), []
    for pack in _working_packs(game):
        chances, _exact = _card_chances(pack.recipe_digest)
        if wanted := frozenset(code for code in codes if chances.get(code)):
            chance = _chance_of_any(pack.recipe_digest, wanted)
            offers = [(None, pack.cost), *((box, box.cost) for box in boxes if box.pack_id == pack.pk)]
            buys += [Buy(pack, box, cost, chance, len(wanted)) for box, cost in offers if cost is not None]
    places = {code: place for place, code in enumerate(currencies_of(game))}
    return sorted(
        buys, key=lambda buy: (places.get(buy.product.currency, 0), buy.cost_per_hit, -buy.chance.value)
    )


def _working_packs(game: Game) -> list[PackType]:
    return list(game.pack_types.exclude(recipe_digest="").defer("composition"))


@kept
def _card_chances(digest: str) -> tuple[dict[str, float], bool]:
    odds = odds_under(digest)
    ordinary = {card["code"]: card["at_least_one"] for card in odds["cards"]}
    return dict.fromkeys(odds["pity_only"], 0.0) | ordinary, odds["exact"]


@lru_cache(maxsize=64)  # few, since it is the wishes that take the room
def _chance_of_any(digest: str, codes: frozenset[str]) -> Chance:
    try:
        return Chance(chance_of_cards(StoredRecipe.load(digest), codes), exact=True)
    except OutOfReach:
        chances, _exact = _card_chances(digest)
        as_if_unrelated = 1 - prod(1 - chances[code] for code in codes)
        return Chance(max(as_if_unrelated, *(chances[code] for code in codes)), exact=False)
