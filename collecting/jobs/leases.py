"""Lets one worker at a time hold some work, for as long as it goes on reporting its progress."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from threading import Event, Thread
from typing import Any, TypeVar

from django.db import OperationalError, connection
from django.db.models import F, QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from collecting.gamefile.pieces import KEPT_FOR
from collecting.jobs.models import LeasedWork
from guards.background import enqueue
from guards.problems import as_refusal
from guards.progress import watched_by
from guards.refusals import Refusal, ServerError

log = logging.getLogger(__name__)
Work = TypeVar("Work", bound=LeasedWork)
Result = TypeVar("Result")

LEASE = timedelta(seconds=90)  # a worker renews it with each report of progress
REPORT_SECONDS = 1
MOST_TRIES = 3


class Withdrawn(Exception):
    """Stops work whose row has been deleted."""


def due(jobs: QuerySet[Work]) -> QuerySet[Work]:
    """Select the jobs that are unfinished, and that no worker holds."""
    return jobs.filter(jobs.model.UNFINISHED, not_before__lte=timezone.now())


def sweep(jobs: QuerySet[Work], task: Any) -> None:
    """Forget old jobs, and queue those whose task was lost or whose worker was killed."""
    jobs.filter(not_before__lt=timezone.now() - KEPT_FOR).delete()
    for job_id in due(jobs).values_list("pk", flat=True):
        enqueue(task, str(job_id))


def attempt(
    row: QuerySet[Work], work: Callable[[Work], Result], refused: Callable[[Refusal], Result]
) -> tuple[Work, Result] | None:
    """Try one job and return it with its result, or None if it has ended, is held, or was withdrawn."""
    taken = due(row).update(not_before=timezone.now() + LEASE, tries=F("tries") + 1)
    if not taken or (job := row.first()) is None:
        return None
    with translation.override(job.language):
        try:
            if job.tries > MOST_TRIES:
                raise ServerError(
                    _("The server was busy, or stopped, each time that it tried this. Try less at once.")
                )
            with reporting(row):
                return job, work(job)
        except Withdrawn:
            return None
        except Exception as error:
            if (refusal := as_refusal(error)) is None:
                log.exception("%s failed.", job)
            return job, refused(refusal or ServerError())


@contextmanager
def reporting(row: QuerySet[Any]) -> Iterator[None]:
    """Write the block's progress to its row, from a thread, since its own writes show only when it ends."""
    now: dict[str, Any] = {}
    ended, withdrawn = Event(), Event()

    def note(stage: str, percent: int) -> None:
        if withdrawn.is_set():
            raise Withdrawn
        now.update(stage=stage, percent=percent)

    def report() -> None:
        while not ended.wait(REPORT_SECONDS):
            with suppress(OperationalError):  # the next report will do
                if not row.update(not_before=timezone.now() + LEASE, **now):
                    withdrawn.set()
        connection.close()

    (reporter := Thread(target=report, daemon=True)).start()
    try:
        with watched_by(note):
            yield
    finally:
        ended.set()
        reporter.join()
