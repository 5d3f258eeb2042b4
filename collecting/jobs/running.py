"""Answers a job with the REST view that it names, so that every rule is as it would be in the request."""

from io import BytesIO
from typing import Any
from urllib.parse import unquote_to_bytes

from django.core.handlers.wsgi import WSGIRequest
from django.urls import resolve
from django.utils import timezone
from rest_framework.authentication import BaseAuthentication
from rest_framework.request import Request

from accounts.models import User
from collecting.jobs import files, leases
from collecting.jobs.models import Job
from guards.exact_json import encode
from guards.idempotency import Answer
from guards.problems import problem
from guards.refusals import Busy, Forbidden, RequestInProgress

ASKER = "cardgame.job_asker"  # the key in request.META


class AskerAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, None]:
        if not request.META[ASKER].is_active:
            raise Forbidden
        return request.META[ASKER], None


def run(job_id: str) -> None:
    """Answer a job unless another worker has it. After a kill or an outage, the sweep has it tried again."""
    row = Job.objects.filter(Job.UNFINISHED, pk=job_id)
    tried = leases.attempt(row, _call_view, lambda refusal: Answer(refusal.status, problem(refusal)))
    if tried is None:
        return
    job, answer = tried
    if isinstance(answer.body, dict) and answer.body.get("code") in (Busy.code, RequestInProgress.code):
        row.update(not_before=timezone.now())
        return
    files.keep(job.pk, files.ANSWER, encode(answer.body))
    row.update(answer_status=answer.status, stage="", percent=100)
    files.drop(job.pk, files.BODY)


def _call_view(job: Job) -> Answer:
    (path, _mark, query), body = job.path.partition("?"), files.read(job.pk, files.BODY)
    request = WSGIRequest(
        {
            "REQUEST_METHOD": "POST",
            "PATH_INFO": unquote_to_bytes(path).decode("latin-1"),
            "QUERY_STRING": query,
            "CONTENT_TYPE": job.content_type,
            "CONTENT_LENGTH": len(body),
            "wsgi.input": BytesIO(body),
            # So a job that had landed when its worker was killed is replayed, and not done again.
            "HTTP_IDEMPOTENCY_KEY": f"job-{job.pk}",
            ASKER: job.by,
        }
    )
    route: Any = resolve(request.path_info)
    view = route.func.view_class.as_view(authentication_classes=[AskerAuthentication], throttle_classes=[])
    try:
        response = view(request, **route.kwargs)
    finally:
        request.close()
    return Answer(response.status_code, response.data)
