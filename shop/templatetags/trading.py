"""What trading adds to pages of other features."""

from typing import Any

from django import template

from collecting.display import CardFace
from collecting.journal.goods import Goods
from collecting.models import Wallet
from shop.trading import listing
from shop.trading.composer import draft_url
from shop.trading.policy import rules_of, untradeable_ids

register = template.Library()
SHOWN = 3


@register.inclusion_tag("trading/parts/card_market.html")
def card_market(wallet: Wallet, face: CardFace, copies: int) -> dict[str, Any]:
    """Show the board's offers of a card, and what it lately went for when it was traded by itself."""
    game = wallet.game
    if not rules_of(game).enabled:
        return {}
    if face.id in untradeable_ids(game):
        return {"game": game, "untradeable": True}
    board, this = listing.board_for(wallet), Goods(cards={face.code: 1})
    accepted = (
        listing.with_cards(listing.trades_in(game), [face.id]).filter(status="accepted").exclude(take={})
    )
    sales = [
        (trade, own["cards"][face.code], other)
        for trade in accepted.order_by("-ended_at")[: 10 * SHOWN]
        for own, other in ((trade.give, trade.take), (trade.take, trade.give))
        if list(own) == ["cards"] and list(own["cards"]) == [face.code]
    ]
    return {
        "game": game,
        "face": face,
        "offers": listing.with_cards(board, [face.id])[:SHOWN],
        "sales": sales[:SHOWN],
        "ask_url": draft_url(game, "", {}, this),
        "offer_url": draft_url(game, "", this, {}) if copies else "",
    }
