"""Arranges a trade's two sides for the player who is looking at it."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from collecting.display import CardFace, game_cards
from collecting.journal.goods import Goods
from collecting.models import Wallet
from shop.trading.models import Trade
from shop.trading.needs import Needs, needs_of
from shop.trading.policy import fee_on
from shop.trading.worth import Appraiser, Worth, outweighs


class ShownCard(NamedTuple):
    face: CardFace
    copies: int
    owned: int  # by the viewer
    wanted: int  # by the viewer


class Side(NamedTuple):
    cards: list[ShownCard]
    others: dict[str, Any]  # goods without their cards
    worth: Worth
    fee: dict[str, dict[str, int]]  # as goods

    @property
    def is_empty(self) -> bool:
        return not (self.cards or self.others)


class Deal(NamedTuple):
    """What the viewer gives and gets. For a trade between others, the viewer stands where its taker did."""

    gives: Side
    gets: Side

    @property
    def lacks_cards(self) -> bool:
        return any(card.owned < card.copies for card in self.gives.cards)

    @property
    def gives_far_more(self) -> bool:
        return outweighs(self.gives.worth, self.gets.worth)

    @property
    def gets_far_more(self) -> bool:
        return outweighs(self.gets.worth, self.gives.worth)


class ShownTrade(NamedTuple):
    trade: Trade
    deal: Deal
    is_mine: bool
    other: Wallet | None


class Viewer:
    def __init__(self, wallet: Wallet) -> None:
        self.wallet = wallet
        self.needs: Needs = needs_of(wallet)
        self.appraiser = Appraiser(wallet.game)

    def deal(self, gives: Goods, gets: Goods, fee_percent: int = 0) -> Deal:
        return Deal(self._side(gives, fee_percent), self._side(gets, fee_percent))

    def trade(self, trade: Trade) -> ShownTrade:
        is_mine = trade.maker_id == self.wallet.pk
        sides = (trade.give, trade.take) if is_mine else (trade.take, trade.give)
        other = (trade.taker or trade.to) if is_mine else trade.maker
        return ShownTrade(trade, self.deal(*sides, trade.fee_percent), is_mine, other)

    def trades(self, trades: Iterable[Trade]) -> list[ShownTrade]:
        return [self.trade(trade) for trade in trades]

    def _side(self, goods: Goods, fee_percent: int) -> Side:
        faces, needs = game_cards(self.wallet.game).by_code, self.needs
        cards = [
            ShownCard(face, copies, needs.copies.get(face.id, 0), needs.want(face))
            for code, copies in goods.get("cards", {}).items()
            if (face := faces.get(code))
        ]
        others = {part: lines for part, lines in goods.items() if part != "cards"}
        fee = fee_on(goods, fee_percent)
        cards.sort(key=lambda card: (-card.face.rarity.rank, card.face.name))
        return Side(cards, others, self.appraiser.worth(goods), {"currency": fee} if fee else {})
