from celery import shared_task

from collecting.pictures.fetching import due_fetches, take_turn
from collecting.pictures.sweeping import sweep_pictures
from guards.background import enqueue, long_task, schedule


@long_task
def fetch_pictures(fetch_id: int) -> None:
    if take_turn(fetch_id):
        enqueue(fetch_pictures, fetch_id)


@shared_task
def sweep_picture_fetches() -> None:
    """Queue the runs whose task was lost, or whose pause is over."""
    for fetch_id in due_fetches().values_list("pk", flat=True):
        enqueue(fetch_pictures, fetch_id)


@long_task
def sweep_uploads() -> None:
    sweep_pictures()


schedule(sweep_picture_fetches, 15)
schedule(sweep_uploads, 3600)
