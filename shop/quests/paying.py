"""Pays the quests that players have finished. However often it is asked, each is paid once."""

import logging
from typing import cast

from celery import shared_task
from django.db.models import QuerySet
from django.utils import timezone

from collecting import ledger
from collecting.journal.goods import Goods, give
from collecting.journal.stored import still_there
from collecting.sets.goods import require_released
from guards.refusals import Refusal
from guards.transactions import action
from shop.quests.models import QUEST, QuestProgress

log = logging.getLogger(__name__)


def unpaid() -> QuerySet[QuestProgress]:
    return QuestProgress.objects.filter(done_at__isnull=False, paid_at=None)


@shared_task
def pay_quests(wallet_id: int) -> None:
    for row in unpaid().filter(wallet_id=wallet_id).select_related("quest", "wallet__game", "wallet__user"):
        try:
            _pay(row)
        except Refusal as refusal:  # a full wallet must not hold up the rest
            log.warning("Quest reward %d stays unpaid: %s", row.pk, refusal)


@shared_task
def pay_overdue_quests() -> None:
    """Pay the quests whose task the broker lost, or never took."""
    for wallet_id in set(unpaid().values_list("wallet_id", flat=True)):
        pay_quests(wallet_id)


@action()
def _pay(row: QuestProgress) -> None:
    wallet = ledger.lock_wallet(row.wallet.game, row.wallet.user, entering=False)
    if unpaid().filter(pk=row.pk).update(paid_at=timezone.now()):
        row.refresh_from_db(fields=["goods"])  # The row is locked now, so no rename can come between.
        require_released(wallet.game, row.goods or {})
        goods = still_there(wallet.game, cast(Goods, row.goods))
        give(wallet, goods, QUEST, row.pk, note=row.quest.name, refund_extra=True, check_room=False)
