from celery import shared_task

from guards.background import schedule
from matches.duels.playing import keep_all_clocks
from matches.outages import forget_old_uptime
from matches.paying import pay_rewards
from matches.rewards import all_pending
from matches.tournaments.tasks import keep_tournaments

__all__ = ["keep_duel_clocks", "keep_tournaments", "pay_overdue_rewards", "pay_rewards"]

SWEEP_SECONDS = 10


@shared_task
def pay_overdue_rewards() -> None:
    """Finds the matches whose task the broker lost, or never took."""
    for match_id in all_pending().order_by("match_id").values_list("match_id", flat=True).distinct():
        pay_rewards(match_id)


@shared_task
def keep_duel_clocks() -> None:
    """Ends the duels that nobody is left to ask about."""
    keep_all_clocks()
    forget_old_uptime()


schedule(pay_overdue_rewards, SWEEP_SECONDS)
schedule(keep_duel_clocks, SWEEP_SECONDS)
