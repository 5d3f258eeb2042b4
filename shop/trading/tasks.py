from celery import shared_task

from guards.background import long_task, schedule
from shop.trading.summaries import refresh_summaries
from shop.trading.trades import expire_trades


@shared_task
def sweep_trades() -> None:
    expire_trades()


@long_task
def refresh_binder_summaries() -> None:
    refresh_summaries()


schedule(sweep_trades, 60)
schedule(refresh_binder_summaries, 60)
