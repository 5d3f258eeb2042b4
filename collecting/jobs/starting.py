"""Hands a creator's request to the worker, and finds it again for them."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from hashlib import sha256
from typing import Any, NamedTuple
from uuid import UUID

import httpx
from django.db import transaction
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.models import User
from collecting.jobs import files
from collecting.jobs.models import Job
from collecting.jobs.tasks import run_job
from collecting.models import Game, Role
from guards.background import enqueue
from guards.exact_json import encode
from guards.refusals import NotFound, Refusal

MOST_KEPT = 5  # for one account


class JobRunning(Refusal):
    code = "job_running"


class Body(NamedTuple):
    content_type: str
    content: bytes

    @classmethod
    def of_json(cls, data: object) -> "Body":
        return cls("application/json", encode(data))

    @classmethod
    def of_form(cls, fields: list[tuple[str, Any]]) -> "Body":
        """Encode a multipart form. A value that is not text is a file, or its bytes."""
        parts = [(name, (None if isinstance(value, str) else "upload", value)) for name, value in fields]
        encoded = httpx.Request("POST", "/", files=parts)
        return cls(encoded.headers.get("Content-Type", ""), encoded.read())


@contextmanager
def prepared(user: User, game: Game | None, path: str, body: Body) -> Iterator[Job]:
    """Store a request's body, outside any transaction. It is dropped unless the block starts the job."""
    job = Job(by=user, game=game, path=path, language=translation.get_language())
    job.content_type, job.body_digest = body.content_type, sha256(body.content).hexdigest()
    files.keep(job.pk, files.BODY, body.content)
    try:
        yield job
    finally:
        if not Job.objects.filter(pk=job.pk).exists():
            files.drop(job.pk, files.BODY)


@transaction.atomic
def start(job: Job) -> Job:
    """Queue a prepared job. An account has one under way at a time; if that is the same, it is returned."""
    User.objects.select_for_update(no_key=True).get(pk=job.by_id)
    earlier = list(Job.objects.filter(by=job.by).order_by("-created_at"))
    if running := next((each for each in earlier if each.answer_status is None), None):
        if (running.path, running.body_digest, running.page) == (job.path, job.body_digest, job.page):
            return running
        detail = _("Your last long change is still running, so this one was not started. Try again after it.")
        raise JobRunning(detail, job=str(running.pk))
    for old in earlier[MOST_KEPT - 1 :]:
        transaction.on_commit(partial(files.drop, old.pk, files.ANSWER), robust=True)
        old.delete()
    job.save(force_insert=True)
    enqueue(run_job, str(job.pk))
    return job


def own_job(user: User, job_id: UUID) -> Job:
    """Find a job of this user's, for as long as they may design its game."""
    job = Job.objects.filter(pk=job_id, by=user).first()
    if job is None or (job.game and not job.game.allows(user, Role.DESIGNER)):
        raise NotFound
    return job
