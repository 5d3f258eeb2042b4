"""The worker's part in mass grants."""

import time

from celery import shared_task

from guards.background import enqueue, long_task, schedule
from operations.desk.mass_grants import do_batch
from operations.desk.models import MassGrant

SWEEP_SECONDS = 10
TURN_SECONDS = 15  # then other long tasks get the process, and the sweep brings this one back
BATCH_SECONDS = 0.05  # about the longest that a player waits for a batch
SMALLEST_BATCH, LARGEST_BATCH = 3, 500


@long_task
def work_on_mass_grant(mass_grant_id: int) -> None:
    """Serve players in short batches, and rest as long as each took, since SQLite has one writer."""
    size, reached, turn_ends = SMALLEST_BATCH, None, time.monotonic() + TURN_SECONDS
    while (started := time.monotonic()) < turn_ends:
        if (reached := do_batch(mass_grant_id, size, reached)) is None:
            return
        took = time.monotonic() - started
        size = max(SMALLEST_BATCH, min(LARGEST_BATCH, 2 * size, round(size * BATCH_SECONDS / took)))
        time.sleep(min(took, 1))


@shared_task
def resume_mass_grants() -> None:
    """Queue the mass grants whose turn ended, whose task the broker lost, or whose worker died."""
    for pk in MassGrant.objects.filter(status__in=MassGrant.UNFINISHED).values_list("pk", flat=True):
        enqueue(work_on_mass_grant, pk)


schedule(resume_mass_grants, SWEEP_SECONDS)
