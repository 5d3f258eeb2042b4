"""Turns errors into answers: an RFC 9457 problem document for programs, a page for people."""

import errno
import logging
import sys
from collections.abc import Callable, Iterator
from http import HTTPStatus
from itertools import islice
from typing import Any

from django import db
from django.conf import settings
from django.contrib.sessions.backends.base import UpdateError
from django.contrib.sessions.exceptions import SessionInterrupted
from django.core import exceptions as django_errors
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _
from django.views import defaults
from rest_framework import exceptions as api_errors
from rest_framework.response import Response

from guards import limits, metrics, refusals
from guards.exact_json import ExactJSONRenderer
from guards.refusals import Refusal

PROBLEM_TYPE = "application/problem+json"
MOST_FAULTS_LISTED = 100
# PostgreSQL is read-only, lacks a right, or lacks a table or column because another node has migrated it.
OUTAGE_STATES = {"25006", "42501", "42P01", "42703"}
log = logging.getLogger(__name__)


def as_refusal(error: BaseException) -> Refusal | None:
    """Return the refusal that an error stands for, or None for a fault of ours."""
    match error:
        case Refusal():
            return error
        case api_errors.APIException():
            return _from_api_error(error)
        case django_errors.ValidationError():
            return refusals.Invalid.of(error)
        case Http404():
            return refusals.NotFound()
        case django_errors.PermissionDenied():
            return refusals.Forbidden()
        case django_errors.RequestDataTooBig() | django_errors.TooManyFieldsSent():
            return refusals.TooLarge(
                _("A request may hold %(size)d MB and %(fields)d fields, files aside.")
                % {"size": limits.MAX_FORM_BYTES // limits.MEGABYTE, "fields": limits.MAX_FORM_FIELDS}
            )
    if _is_outage(error):
        log.warning("A service did not answer, or refused: %s: %s", type(error).__name__, error)
        return refusals.Busy()
    return None


def _is_outage(error: BaseException) -> bool:
    """Tell whether the error is the state of the database, a disk or another service, and not our fault."""
    match error:
        case db.OperationalError() | db.InterfaceError():
            return True
        case db.DatabaseError():
            return getattr(error.__cause__, "sqlstate", None) in OUTAGE_STATES
        case SessionInterrupted() | UpdateError():  # what Django makes of any failure to save a session
            return error.__context__ is not None and _is_outage(error.__context__)
        case OSError(errno=errno.ENOSPC | errno.EDQUOT | errno.EROFS):
            return True
    return isinstance(error, tuple(map(import_string, settings.OUTAGE_ERRORS)))


def _from_api_error(error: api_errors.APIException) -> Refusal:
    match error:
        case api_errors.ValidationError():
            fields: dict[str, list[str]] = {}
            for name, text in islice(_flatten(error.detail, ()), MOST_FAULTS_LISTED):
                fields.setdefault(name, []).append(text)
            return refusals.Invalid.of_fields(fields)
        case api_errors.ParseError():
            return refusals.Invalid(error.detail)
        case api_errors.NotAuthenticated() | api_errors.AuthenticationFailed():
            return refusals.Unauthenticated()
        case api_errors.PermissionDenied():
            return refusals.Forbidden(error.detail)
    refusal = Refusal(error.detail)
    refusal.status, refusal.code = error.status_code, error.default_code
    return refusal


def _flatten(detail: Any, path: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    if isinstance(detail, dict):
        for key, inner in detail.items():
            yield from _flatten(inner, path if key == "non_field_errors" else (*path, str(key)))
    elif isinstance(detail, list):
        for index, inner in enumerate(detail):
            yield from _flatten(inner, path if isinstance(inner, str) else (*path, str(index)))
    else:
        yield ".".join(path), str(detail)


def problem(refusal: Refusal) -> dict[str, Any]:
    return {
        "type": "about:blank",
        "title": HTTPStatus(refusal.status).phrase,
        "status": refusal.status,
        "code": refusal.code,
        "detail": refusal.detail,
        **refusal.facts,
    }


def headers_of(refusal: Refusal) -> dict[str, str]:
    if refusal.status == 401:
        return {"WWW-Authenticate": "Bearer"}
    if refusal.status in (429, 503):
        return {"Retry-After": str(refusal.facts.get("retry_after", 1))}
    return {}


def handle_api_error(error: Exception, context: Any) -> Response | None:
    if (refusal := as_refusal(error)) is None:
        return None
    if request := (context or {}).get("request"):  # whatever format the view would have answered in
        request.accepted_renderer, request.accepted_media_type = ExactJSONRenderer(), PROBLEM_TYPE
    metrics.REFUSALS.labels(refusal.code).inc()
    return Response(problem(refusal), refusal.status, headers=headers_of(refusal), content_type=PROBLEM_TYPE)


def refuse(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    """Return the answer to a refusal raised outside a REST view."""
    metrics.REFUSALS.labels(refusal.code).inc()
    status, headers = refusal.status, headers_of(refusal)
    if _is_from_a_program(request):
        return JsonResponse(problem(refusal), status=status, headers=headers, content_type=PROBLEM_TYPE)
    # Showing who is signed in needs the database, which is what a 503 lacks.
    page = render_to_string("refusal.html", {"refusal": refusal}, None if status == 503 else request)
    return HttpResponse(page, status=status, headers=headers)


def _is_from_a_program(request: HttpRequest) -> bool:
    return request.path.startswith(("/api/", "/events/")) or "json" in request.headers.get("Accept", "")


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Answer a request that Django itself turned down. This is the site's `handler400`."""
    if refusal := as_refusal(exception):
        return refuse(request, refusal)
    if _is_from_a_program(request):
        wrong_host = isinstance(exception, django_errors.DisallowedHost)
        detail = _("This site has another host name.") if wrong_host else _("The request cannot be read.")
        return refuse(request, refusals.Invalid(detail))
    return defaults.bad_request(request, exception)


def server_error(request: HttpRequest) -> HttpResponse:
    """Answer an error that nothing caught, such as one raised in middleware. This is the `handler500`."""
    if (error := sys.exception()) and _is_outage(error):
        return refuse(request, refusals.Busy())
    if _is_from_a_program(request):
        return refuse(request, refusals.ServerError())
    return defaults.server_error(request)


class RefusalMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        # PostgreSQL cannot even look for text that holds a NUL.
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            return refuse(request, refusals.Invalid(_("An address cannot hold a NUL character.")))
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, Http404 | django_errors.PermissionDenied) and not _is_from_a_program(request):
            return None
        refusal = as_refusal(error)
        return refuse(request, refusal) if refusal else None
