"""Previews and imports of large files, which the worker runs while the admin shows their progress."""

from collections.abc import Callable
from typing import Any

from django.db import transaction
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.models import User
from collecting.gamefile import pieces
from collecting.jobs import leases
from collecting.models import Game
from collecting.models.imports import ImportJob
from guards.refusals import Refusal

Outcome = dict[str, Any]


class StillImporting(Refusal):
    code = "still_importing"


def require_none_saving(user: User) -> None:
    if job := ImportJob.objects.filter(ImportJob.UNFINISHED, by=user, saves=True).first():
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


def run(job_id: str, work: Callable[[ImportJob], Outcome]) -> None:
    """Do a job unless another worker has it, and store the outcome.

    A job whose worker was killed runs again. Its consent names the game's revision, so it never saves twice.
    """
    row = ImportJob.objects.filter(ImportJob.UNFINISHED, pk=job_id)
    if (tried := leases.attempt(row, work, lambda refusal: {"problem": refusal.detail})) is None:
        return
    job, outcome = tried
    row.update(outcome=outcome)
    if "next" in outcome:
        pieces.drop_upload(job.by, job.upload)
