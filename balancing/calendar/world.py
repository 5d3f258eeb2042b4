"""A game as simulated players meet it: plain values, with no database behind them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from balancing.stock import Contents
from boosters.recipe import Recipe


class CardTerms(NamedTuple):
    set: str
    max_copies: int | None
    refund: int
    craft_cost: int | None


@dataclass(frozen=True, eq=False)
class PackTerms:
    recipe: Recipe
    pity_keys: Sequence[str]
    rates: Mapping[str, float]  # copies in a pack, by the card's code
    refund: float  # for all of its cards, on average


@dataclass(frozen=True, eq=False)
class Bundle:
    """Goods that a player can be given."""

    contents: Contents
    decks: Sequence[Mapping[str, int]]  # which the player then has, and scraps nothing of


@dataclass(frozen=True, eq=False)
class Ware:
    """A pack type, box or offer in the shop."""

    kind: str  # "pack", "box" or "offer"
    slug: str
    name: str
    cost: int
    currency: str
    gives: Bundle
    limit: int | None
    per: str  # the limit's "day" or "week", or "" for ever
    in_stock: int | None


@dataclass(frozen=True, eq=False)
class QuestTerms:
    slug: str
    goal: str
    count: int
    per: str
    cards: frozenset[str]  # those that count, for a goal about cards
    gives: Bundle


@dataclass(frozen=True, eq=False)
class Era:
    """What is released from one set's release to the next."""

    sets: Mapping[str, frozenset[str]]  # the cards to collect: no tokens and no variants
    packs: Mapping[str, PackTerms]
    welcome: Bundle


class Day(NamedTuple):
    date: date
    era: Era
    wares: Sequence[Ware]
    quests: Sequence[QuestTerms]


@dataclass(frozen=True)
class World:
    days: Sequence[Day]
    cards: Mapping[str, CardTerms]
    currencies: Mapping[str, str]  # names by code
    craft_currency: str
    starting_balance: int
    win: int
    loss: int
    daily_cap: int | None
    copies_kept: int  # what a deck can take; further copies are spares
