"""What trading holds about a player. Their trades outlive their account, as the other side's history."""

from django.db.models import Q

from accounts.models import User
from accounts.personal_tables import Mention, PersonalTable
from shop.trading.models import Trade, TradeBlock, Trader
from shop.trading.trades import end_all

TERMS = "id give take status created_at ended_at"
TABLES = [
    PersonalTable(Trade, "maker", "trades_made", TERMS, {"to": "to__user__username"}, erased=False),
    PersonalTable(Trade, "taker", "trades_accepted", TERMS, {"from": "maker__user__username"}, erased=False),
    Mention(Trade, "to"),
    PersonalTable(Trader, "wallet", "trade_preferences", "findable takes_offers", erased=True),
    PersonalTable(
        TradeBlock, "wallet", "trade_blocks", "", {"player": "blocked__user__username"}, erased=True
    ),
    Mention(TradeBlock, "blocked"),
]


def leave(user: User) -> None:
    """End the player's offers and those made to them. Their wallets stay locked, so no new one slips in."""
    wallets = list(user.wallets.filter(game__trading_rules__isnull=False).values_list("pk", flat=True))
    theirs = Trade.objects.filter(Q(maker__in=wallets) | Q(to__in=wallets))
    end_all(theirs, Trade.Status.CANCELLED, also_lock=wallets)
