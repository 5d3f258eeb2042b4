"""Previews and imports of large files, which the worker runs while the admin shows their progress."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from threading import Event, Thread
from typing import Any

from django.db import OperationalError, connection, transaction
from django.db.models import F, QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from accounts.models import User
from collecting.gamefile import pieces
from collecting.models import Game
from collecting.models.imports import ImportJob
from guards.progress import watched_by
from guards.refusals import Refusal, ServerError

log = logging.getLogger(__name__)
LEASE = timedelta(seconds=90)  # a worker renews it with each report of progress
REPORT_SECONDS = 1
MOST_TRIES = 3
Outcome = dict[str, Any]


class StillImporting(Refusal):
    code = "still_importing"


class _Replaced(Exception):
    """Stops a preview whose creator has asked for another."""


def require_none_saving(user: User) -> None:
    if job := ImportJob.objects.filter(by=user, saves=True, outcome__isnull=True).first():
        raise StillImporting(_("Your import of %s is still running. Wait for it to end.") % job.file_name)


@transaction.atomic
def start(user: User, game: Game | None, **asked: Any) -> ImportJob:
    """Make this the user's one job, in place of their last. The caller queues the task.

    If the same upload is being saved, or has been, that job is returned: a second click imports nothing.
    """
    User.objects.select_for_update(no_key=True).get(pk=user.pk)
    last = ImportJob.objects.filter(by=user, game=game, upload=asked["upload"], saves=True).first()
    if last and (last.outcome is None or "next" in last.outcome):
        return last
    require_none_saving(user)
    ImportJob.objects.filter(by=user).delete()
    return ImportJob.objects.create(by=user, game=game, language=translation.get_language(), **asked)


def due_jobs() -> QuerySet[ImportJob]:
    return ImportJob.objects.filter(outcome__isnull=True, not_before__lte=timezone.now())


def forget_old_jobs() -> None:
    ImportJob.objects.filter(not_before__lt=timezone.now() - pieces.KEPT_FOR).delete()


def run(job_id: int, work: Callable[[ImportJob], Outcome]) -> None:
    """Do a job unless another worker has it, and store the outcome.

    A job whose worker was killed runs again. Its consent names the game's revision, so it never saves twice.
    """
    taken = due_jobs().filter(pk=job_id).update(not_before=timezone.now() + LEASE, tries=F("tries") + 1)
    row = ImportJob.objects.filter(pk=job_id)
    if not taken or (job := row.first()) is None:
        return
    with translation.override(job.language):
        try:
            if job.tries > MOST_TRIES:
                raise ServerError(
                    _("The server stopped each time that it tried this file. Try a smaller one.")
                )
            with _reporting(row):
                outcome = work(job)
        except _Replaced:
            return
        except Refusal as refusal:
            outcome = {"problem": refusal.detail}
        except Exception:
            log.exception("The import job %d failed.", job_id)
            outcome = {"problem": ServerError().detail}
    row.filter(outcome__isnull=True).update(outcome=outcome)
    if "next" in outcome:
        pieces.drop_upload(job.by, job.upload)


@contextmanager
def _reporting(row: QuerySet[ImportJob]) -> Iterator[None]:
    """Write the block's progress to its job, from a thread, since its own writes show only when it ends."""
    now: dict[str, Any] = {}
    ended, replaced = Event(), Event()

    def note(stage: str, percent: int) -> None:
        if replaced.is_set():
            raise _Replaced
        now.update(stage=stage, percent=percent)

    def report() -> None:
        while not ended.wait(REPORT_SECONDS):
            with suppress(OperationalError):  # the next report will do
                if not row.update(not_before=timezone.now() + LEASE, **now):
                    replaced.set()
        connection.close()

    (reporter := Thread(target=report, daemon=True)).start()
    try:
        with watched_by(note):
            yield
    finally:
        ended.set()
        reporter.join()
