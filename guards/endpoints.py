"""The base of every REST view."""

import hashlib
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse, QueryDict
from django.views.decorators.csrf import csrf_exempt
from drf_spectacular.utils import OpenApiParameter
from rest_framework.fields import BooleanField
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from guards.exact_json import encode
from guards.idempotency import Answer, once
from guards.problems import PROBLEM_TYPE
from guards.refusals import NotFound

Handler = Callable[..., Response]
Transaction = Callable[[], AbstractContextManager[None]]

LONG_REPORT_BYTES = 64 * 1024
ITEMS_REPLAYED = 20


class Endpoint(GenericAPIView[Any]):
    """Gives every POST an Idempotency-Key."""

    # Members of a POST's answer that are shown once and never stored, so a replay has null there.
    secret_fields: tuple[str, ...] = ()

    # Set where a POST only computes an answer. It takes no key, so it locks nothing and nothing is stored.
    changes_nothing = False
    # Set where a POST takes `dry_run` and answers with a report. A long one is replayed abridged.
    takes_dry_run = False

    def is_dry_run(self) -> bool:
        """Say whether the body asks for a dry run, as a serializer's BooleanField would read it."""
        asked = self.request.data.get("dry_run") if isinstance(self.request.data, dict) else None
        return isinstance(asked, str | int) and asked in BooleanField.TRUE_VALUES

    def caller(self) -> str | None:
        """Name the caller whose keys these are, or return None for one that cannot be told from others."""
        return f"user:{self.request.user.pk}" if self.request.user.is_authenticated else None

    def keyed_transaction(self) -> AbstractContextManager[None]:
        """Begin the transaction of a keyed POST, if an ordinary one will not do."""
        return nullcontext()

    def shared_parameters(self, method: str) -> list[OpenApiParameter]:
        """List the parameters that a base class handles, for the OpenAPI document."""
        return []

    def valid(self, serializer_class: Any) -> Any:
        """Return the request's body, checked by that serializer."""
        serializer = serializer_class(data=self.request.data, context=self.get_serializer_context())
        serializer.is_valid(raise_exception=True)
        return serializer.validated_data

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        if request.method == "POST" and (handler := getattr(self, "post", None)):
            vars(self)["post"] = self.answering_once(handler, self.keyed_transaction)

    def answering_once(self, handler: Handler, within: Transaction) -> Handler:
        """Return the handler of this POST, made to honour the request's Idempotency-Key."""
        key = self.request.META.get("HTTP_IDEMPOTENCY_KEY")
        if key is None or self.changes_nothing or (self.takes_dry_run and self.is_dry_run()):
            return handler
        caller = self.caller()
        return partial(self._post_once, handler, within, caller, key) if caller else handler

    def _post_once(
        self, handler: Handler, within: Transaction, caller: str, key: str, request: Request, **kwargs: Any
    ) -> Response:
        responses = []

        def act() -> Answer:
            responses.append(response := handler(request, **kwargs))
            secrets = dict.fromkeys(self.secret_fields)
            body = {**response.data, **secrets} if secrets else response.data
            if self.takes_dry_run and len(encode(body)) > LONG_REPORT_BYTES:
                body = {**_abridged(body), "abridged": True}
            return Answer(response.status_code, body)

        answer = once(caller, key, [request.get_full_path(), _content(request.data)], act, within)
        if not answer.replayed:
            return responses[0]
        content_type = PROBLEM_TYPE if answer.status >= 400 else None
        return Response(
            answer.body, answer.status, headers={"Idempotent-Replay": "true"}, content_type=content_type
        )


def _abridged(report: Any) -> Any:
    """Cut each list in a report to its first items."""
    if isinstance(report, dict):
        return {name: _abridged(value) for name, value in report.items()}
    if isinstance(report, list | tuple):
        return [_abridged(item) for item in report[:ITEMS_REPLAYED]]
    return report


def _content(data: object) -> object:
    """Return the body without what differs between two sends of it, such as a multipart boundary."""
    if isinstance(data, QueryDict):
        return {name: [_content(value) for value in values] for name, values in data.lists()}
    if isinstance(data, UploadedFile):
        digest = hashlib.sha256()
        for chunk in data.chunks():
            digest.update(chunk)
        data.seek(0)
        return digest.hexdigest()
    return data


@csrf_exempt
def no_such_route(request: HttpRequest) -> HttpResponse:
    hint = "" if request.path.endswith("/") else " Routes end with a slash."
    raise NotFound(f"There is no such route.{hint}")
