"""Finds the trades that a player may see."""

from collections.abc import Collection

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from collecting.models import Game, Wallet
from collecting.suspensions import in_force
from guards import limits
from guards.refusals import NotFound
from shop.trading.models import Trade, TradeBlock, TradeCard


def trades_in(game: Game) -> QuerySet[Trade]:
    """Return all the game's trades, newest first, with their players."""
    return (
        Trade.objects.filter(game=game)
        .select_related("maker__user", "to__user", "taker__user")
        .order_by("-id")
    )


def still_open(trades: QuerySet[Trade]) -> QuerySet[Trade]:
    return trades.filter(status=Trade.Status.OPEN, expires_at__gt=timezone.now())


def trades_of(wallet: Wallet) -> QuerySet[Trade]:
    """Return the trades that the player made, was offered or accepted."""
    return trades_in(wallet.game).filter(Q(maker=wallet) | Q(to=wallet) | Q(taker=wallet))


def blocked_with(wallet: Wallet) -> set[int]:
    """Return the ids of the wallets that this player has blocked, or is blocked by."""
    pairs = TradeBlock.objects.filter(Q(wallet=wallet) | Q(blocked=wallet)).values_list("wallet", "blocked")
    return {pk for pair in pairs for pk in pair} - {wallet.pk}


def board_for(wallet: Wallet) -> QuerySet[Trade]:
    """Return the open offers to anyone, without those of suspended and blocked players."""
    offers = still_open(trades_in(wallet.game)).filter(to=None).exclude(maker__in=blocked_with(wallet))
    return offers.exclude(maker__in=in_force().filter(wallet__game=wallet.game).values("wallet"))


def with_cards(trades: QuerySet[Trade], ids: Collection[int], given: bool | None = None) -> QuerySet[Trade]:
    """Keep the trades that name one of these cards: given by the maker, asked for, or with None either."""
    lines = TradeCard.objects.filter(card__in=ids)
    return trades.filter(pk__in=(lines if given is None else lines.filter(given=given)).values("trade"))


def currency_on_offer(makers: QuerySet[Wallet], code: str) -> int:
    """Add up what these players' open trades hold of one currency."""
    sides = Trade.objects.filter(maker__in=makers, status=Trade.Status.OPEN).values_list("give", flat=True)
    return sum(goods.get("currency", {}).get(code, 0) for goods in sides)


def find_trade(wallet: Wallet, pk: int) -> Trade:
    """Find one of the player's own trades, or one that was posted on the board."""
    trade = trades_in(wallet.game).filter(pk=pk).first() if pk <= limits.MAX_ID else None
    if trade and (
        wallet.pk in (trade.maker_id, trade.to_id, trade.taker_id)
        or (trade.to_id is None and trade.maker_id not in blocked_with(wallet))
    ):
        trade.game = wallet.game
        return trade
    raise NotFound(_("There is no such trade."))
