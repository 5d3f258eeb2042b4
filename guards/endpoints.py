"""The base of every REST view."""

import hashlib
from collections.abc import Callable
from functools import partial
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse, QueryDict
from django.views.decorators.csrf import csrf_exempt
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from guards.idempotency import Answer, once
from guards.problems import PROBLEM_TYPE
from guards.refusals import NotFound


class Endpoint(GenericAPIView[Any]):
    """Gives every POST an Idempotency-Key."""

    # Members of a POST's answer that are shown once and never stored, so a replay has null there.
    secret_fields: tuple[str, ...] = ()

    def caller(self) -> str | None:
        """Whose keys these are. None for a caller that cannot be told from others."""
        return f"user:{self.request.user.pk}" if self.request.user.is_authenticated else None

    def valid(self, serializer_class: Any) -> Any:
        """Return the request's body, checked by that serializer."""
        serializer = serializer_class(data=self.request.data, context=self.get_serializer_context())
        serializer.is_valid(raise_exception=True)
        return serializer.validated_data

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        key = request.META.get("HTTP_IDEMPOTENCY_KEY")
        handler = getattr(self, "post", None)
        if request.method == "POST" and key is not None and handler and (caller := self.caller()):
            vars(self)["post"] = partial(self._post_once, handler, caller, key)

    def _post_once(
        self, handler: Callable[..., Response], caller: str, key: str, request: Request, **kwargs: Any
    ) -> Response:
        responses = []

        def act() -> Answer:
            responses.append(response := handler(request, **kwargs))
            secrets = dict.fromkeys(self.secret_fields)
            return Answer(response.status_code, {**response.data, **secrets} if secrets else response.data)

        answer = once(caller, key, [request.get_full_path(), _content(request.data)], act)
        if not answer.replayed:
            return responses[0]
        content_type = PROBLEM_TYPE if answer.status >= 400 else None
        return Response(
            answer.body, answer.status, headers={"Idempotent-Replay": "true"}, content_type=content_type
        )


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
