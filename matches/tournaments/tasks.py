from celery import shared_task

from guards.background import schedule
from matches.tournaments.upkeep import sweep

SWEEP_SECONDS = 5


@shared_task
def keep_tournaments() -> None:
    """Run the clocks, collect the duels and deal the weekly packs of events that nobody is looking at."""
    sweep()


schedule(keep_tournaments, SWEEP_SECONDS)
