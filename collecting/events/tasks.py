import logging

from celery import shared_task

from collecting.events.feed import sweep_feeds
from collecting.events.relaying import games_with_news, relay
from collecting.webhooks.tasks import send_due_webhooks
from guards.background import enqueue, long_task, schedule

log = logging.getLogger(__name__)


@shared_task
def relay_events() -> None:
    """Relay one batch of each game's events. What is left goes behind any rewards in the queue."""
    more = False
    for game_id in games_with_news():
        try:
            more |= relay(game_id)
        except Exception:  # one game must not hold up the others
            log.exception("The events of game %d were not relayed, and will be tried again.", game_id)
    send_due_webhooks()
    if more:
        enqueue(relay_events)


@long_task
def sweep_game_events() -> None:
    sweep_feeds()


schedule(relay_events, 1)
schedule(sweep_game_events, 3600)
