from celery import shared_task

from guards.background import schedule
from matches.rewards import all_pending, pay_match

SWEEP_SECONDS = 10


@shared_task
def pay_rewards(match_id: int) -> None:
    pay_match(match_id)


@shared_task
def pay_overdue_rewards() -> None:
    """Finds the matches whose task the broker lost, or never took."""
    for match_id in all_pending().order_by("match_id").values_list("match_id", flat=True).distinct():
        pay_rewards(match_id)


@shared_task
def keep_duel_clocks() -> None:
    """Ends the duels that nobody is left to ask about."""
    from matches.duels.playing import keep_all_clocks  # it ends matches, which imports this module

    keep_all_clocks()


schedule(pay_overdue_rewards, SWEEP_SECONDS)
schedule(keep_duel_clocks, SWEEP_SECONDS)
