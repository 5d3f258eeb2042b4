"""Lets one worker at a time hold some work, for as long as it goes on reporting its progress."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from threading import Event, Thread
from typing import Any

from django.db import OperationalError, connection
from django.db.models import F, QuerySet
from django.utils import timezone

from guards.progress import watched_by

LEASE = timedelta(seconds=90)  # a worker renews it with each report of progress
REPORT_SECONDS = 1
MOST_TRIES = 3


class Withdrawn(Exception):
    """Stops work whose row has been deleted."""


def take(due: QuerySet[Any]) -> bool:
    """Begin a try at this work, and say whether it was still there to take."""
    return bool(due.update(not_before=timezone.now() + LEASE, tries=F("tries") + 1))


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
