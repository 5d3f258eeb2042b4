"""Keeps a job's body and its answer beside the pieces of uploads, which are swept after a day."""

from uuid import UUID

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.utils.translation import gettext as _

from collecting.gamefile.pieces import FOLDER
from guards.refusals import NotFound

BODY, ANSWER = "body", "answer"


def keep(job_id: UUID, part: str, content: bytes) -> None:
    drop(job_id, part)
    default_storage.save(_name(job_id, part), ContentFile(content))


def read(job_id: UUID, part: str) -> bytes:
    if not default_storage.exists(name := _name(job_id, part)):
        raise NotFound(_("The files of that job are no longer here. The change log shows what was saved."))
    with default_storage.open(name) as file:
        content: bytes = file.read()
    return content


def drop(job_id: UUID, part: str) -> None:
    default_storage.delete(_name(job_id, part))


def _name(job_id: UUID, part: str) -> str:
    return f"{FOLDER}/job-{job_id}-{part}"
