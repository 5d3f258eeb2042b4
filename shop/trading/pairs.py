"""Finds the pairs of players between whom goods flow one way, as they do from a throwaway account."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import timedelta

from django.db.models import Min
from django.utils import timezone

from collecting.models import Game, Wallet
from shop.trading.listing import trades_in
from shop.trading.worth import Appraiser

DAYS, MOST_TRADES, MOST_PAIRS = 30, 3000, 50


@dataclass
class Pair:
    """What went from `giver` to `receiver`, less what came back."""

    giver: Wallet
    receiver: Wallet
    trades: int = 0
    packs: float = 0  # with currency counted as the cheapest packs that it buys
    currency: Counter[str] = field(default_factory=Counter)

    def turned(self) -> "Pair":
        currency = Counter({code: -amount for code, amount in self.currency.items()})
        return Pair(self.receiver, self.giver, self.trades, -self.packs, currency)

    @property
    def goods(self) -> dict[str, dict[str, int]]:
        return {"currency": {code: amount for code, amount in self.currency.items() if amount}}


def one_sided_pairs(game: Game) -> list[Pair]:
    """Add up the latest accepted trades by pair of players, and list the most uneven pairs first."""
    appraiser, pairs = Appraiser(game), dict[frozenset[int], Pair]()
    prices = dict(game.pack_types.filter(cost__gt=0).order_by().values_list("currency").annotate(Min("cost")))
    lately = trades_in(game).filter(status="accepted", ended_at__gte=timezone.now() - timedelta(DAYS))
    for trade in lately[:MOST_TRADES]:
        assert trade.taker
        pair = pairs.setdefault(frozenset([trade.maker_id, trade.taker.pk]), Pair(trade.maker, trade.taker))
        pair.trades += 1
        forward = 1 if pair.giver == trade.maker else -1
        for sign, goods in ((forward, trade.give), (-forward, trade.take)):
            pair.packs += sign * appraiser.worth(goods).packs
            for code, amount in goods.get("currency", {}).items():
                pair.currency[code] += sign * amount
                pair.packs += sign * amount / prices[code] if code in prices else 0
    facing = [pair if pair.packs >= 0 else pair.turned() for pair in pairs.values()]
    return sorted(facing, key=lambda pair: (-pair.packs, -pair.trades))[:MOST_PAIRS]
