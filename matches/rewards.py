"""Pays what `end_match` left pending. However often it is asked, each reward is paid once."""

import logging

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from collecting import ledger
from collecting.journal.transfers import Move, transfer
from collecting.models import MAIN, Game
from collecting.models.journal import REWARD
from guards.refusals import Refusal
from guards.transactions import action
from matches.models import Reward

log = logging.getLogger(__name__)


def all_pending() -> QuerySet[Reward]:
    return Reward.objects.filter(status=Reward.Status.PENDING)


def pending_rewards(game: Game, user: User) -> QuerySet[Reward]:
    """Return what the player has earned and the worker has yet to pay, newest first."""
    return all_pending().filter(wallet__game=game, wallet__user=user).select_related("match").order_by("-id")


def pay_match(match_id: int) -> None:
    for reward in all_pending().filter(match_id=match_id).select_related("wallet__game", "wallet__user"):
        try:
            pay_reward(reward)
        except Refusal as refusal:  # a full wallet must not hold up anyone else's reward
            log.warning("Reward %d stays pending: %s", reward.pk, refusal)


@action()
def pay_reward(reward: Reward) -> None:
    """Pay one reward now, unless it is no longer pending."""
    wallet = ledger.lock_wallet(reward.wallet.game, reward.wallet.user)
    status = Reward.Status.CAPPED if reward.withheld else Reward.Status.PAID
    if all_pending().filter(pk=reward.pk).update(status=status, paid_at=timezone.now()):
        transfer(Move(wallet, REWARD, reward.pk, currency={MAIN: reward.amount}))
