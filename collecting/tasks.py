"""Shows Celery the tasks of each feature in this app."""

from collecting.events.tasks import relay_events, sweep_game_events
from collecting.importing.tasks import run_import, sweep_imports
from collecting.inbox.tasks import push_game_counts, sweep_inboxes
from collecting.jobs.tasks import run_job, sweep_jobs
from collecting.pictures.tasks import fetch_pictures, sweep_picture_fetches, sweep_uploads
from collecting.sets.tasks import release_due_sets
from collecting.webhooks.tasks import send_webhooks

__all__ = [
    "fetch_pictures",
    "push_game_counts",
    "relay_events",
    "release_due_sets",
    "run_import",
    "run_job",
    "send_webhooks",
    "sweep_game_events",
    "sweep_imports",
    "sweep_inboxes",
    "sweep_jobs",
    "sweep_picture_fetches",
    "sweep_uploads",
]
