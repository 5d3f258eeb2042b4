"""A player's own choices: being found, taking offers, and blocking others."""

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from collecting.models import Wallet
from guards.refusals import Invalid
from guards.transactions import action
from shop.trading.models import Trade, TradeBlock, Trader
from shop.trading.policy import require_trading
from shop.trading.summaries import store_summaries
from shop.trading.trades import end_all


def preferences_of(wallet: Wallet) -> Trader:
    """Return the player's choices, unsaved if they have made none."""
    return Trader.objects.filter(wallet=wallet).first() or Trader(wallet=wallet, game=wallet.game)


@action()
def save_preferences(wallet: Wallet, **choices: bool) -> Trader:
    """Change `findable`, `takes_offers` or both."""
    if choices.get("findable"):
        require_trading(wallet.game)
    trader = Trader.objects.update_or_create(wallet=wallet, defaults={"game": wallet.game, **choices})[0]
    if trader.findable:
        store_summaries(wallet.game, [wallet.pk])
    return trader


def shows_binder(wallet: Wallet) -> bool:
    """Say whether the player lets others see their cards and wishlist on the trade screen."""
    return preferences_of(wallet).findable


def blocks_of(wallet: Wallet) -> QuerySet[TradeBlock]:
    return wallet.trade_blocks.filter(blocked__user__is_active=True).select_related("blocked__user")


@action()
def block(wallet: Wallet, user: User) -> None:
    """Stop all trading with another player, and end the open offers between the two."""
    if user.pk == wallet.user_id:
        raise Invalid(_("You cannot block yourself."), "player")
    if (other := Wallet.objects.filter(game=wallet.game, user=user).first()) is None:
        raise Invalid(_("%s has not played this game.") % user.shown_name, "player")
    TradeBlock.objects.get_or_create(wallet=wallet, blocked=other)
    between = Trade.objects.filter(Q(maker=wallet, to=other) | Q(maker=other, to=wallet))
    end_all(between, Trade.Status.DECLINED, also_lock=[wallet.pk, other.pk])


def unblock(wallet: Wallet, user: User) -> None:
    wallet.trade_blocks.filter(blocked__user=user).delete()
