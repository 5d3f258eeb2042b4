"""`Prefer: respond-async` (RFC 7240) on a creator's long POSTs, and the routes that follow the job."""

import re
from contextlib import nullcontext
from typing import Any, cast
from uuid import UUID

from django.http import HttpResponse, QueryDict
from django.urls import reverse
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import User
from collecting.jobs import files
from collecting.jobs.models import Job
from collecting.jobs.starting import Body, JobRunning, own_job, prepared, start
from guards.endpoints import Endpoint, Handler, Transaction
from guards.problems import PROBLEM_TYPE

RESPOND_ASYNC = re.compile(r"(^|,)\s*respond-async\s*($|[,;])", re.IGNORECASE)
PREFER = OpenApiParameter(
    "Prefer",
    location=OpenApiParameter.HEADER,
    description="With respond-async, the answer is 202 and a job to follow at /api/v1/jobs/{job}/.",
)


class JobSerializer(serializers.Serializer[Job]):
    id = serializers.UUIDField()
    url = serializers.SerializerMethodField(help_text="Once it is done or has failed, add answer/.")
    status = serializers.CharField(help_text="waiting, running, done or failed")
    stage = serializers.CharField(allow_blank=True, help_text="What is being done now.")
    percent = serializers.IntegerField()
    created_at = serializers.DateTimeField()

    def get_url(self, job: Job) -> str:
        return reverse("api-job", args=[job.pk])


class LongWork(Endpoint):
    """A route whose POST goes to the worker if the caller prefers that. List it before the other bases."""

    def body_for_the_worker(self) -> Body:
        data: Any = self.request.data
        if isinstance(data, QueryDict):
            return Body.of_form([(name, value) for name, values in data.lists() for value in values])
        return Body.of_json(data)

    def answering_once(self, handler: Handler, within: Transaction) -> Handler:
        if RESPOND_ASYNC.search(self.request.headers.get("Prefer", "")):
            return self._hand_over
        return super().answering_once(handler, within)

    def shared_parameters(self, method: str) -> list[OpenApiParameter]:
        return [*super().shared_parameters(method), PREFER]

    def later_answer(self) -> type[JobSerializer]:
        return JobSerializer

    def _hand_over(self, request: Request, **route: Any) -> Response:
        user, game = cast(User, request.user), getattr(self, "game", None)
        with prepared(user, game, request.get_full_path(), self.body_for_the_worker()) as job:
            accept = super().answering_once(
                lambda request: Response(JobSerializer(start(job)).data, 202), nullcontext
            )
            response = accept(request)
        if response.status_code == 202:
            response["Location"], response["Preference-Applied"] = response.data["url"], "respond-async"
        return response


class OneJob(Endpoint):
    serializer_class = JobSerializer

    def get(self, request: Request, job: UUID) -> Response:
        """How far the worker is with a request that you sent with `Prefer: respond-async`."""
        return Response(JobSerializer(own_job(cast(User, request.user), job)).data)


class JobAnswer(Endpoint):
    @extend_schema(responses={200: OpenApiTypes.OBJECT, 201: OpenApiTypes.OBJECT})
    def get(self, request: Request, job: UUID) -> HttpResponse:
        """The status and body that the request would have had if you had waited for it."""
        found = own_job(cast(User, request.user), job)
        if found.answer_status is None:
            raise JobRunning(_("That job has not ended yet."), job=str(job))
        content_type = "application/json" if found.status == "done" else PROBLEM_TYPE
        return HttpResponse(files.read(job, files.ANSWER), content_type, found.answer_status)
