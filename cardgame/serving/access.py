"""Gives each request an id and, at the info level, a line in the log."""

import logging
import random
import re
import time
from contextvars import ContextVar

from django.core.handlers.wsgi import WSGIHandler
from django.http import HttpRequest, HttpResponseBase

log = logging.getLogger("cardgame.access")
request_id = ContextVar("request_id", default="-")
PLAIN_ID = re.compile(r"[A-Za-z0-9_.=-]{8,64}")


class LoggedHandler(WSGIHandler):
    def get_response(self, request: HttpRequest) -> HttpResponseBase:
        given = request.META.get("HTTP_X_REQUEST_ID", "")
        request_id.set(own_id := given if PLAIN_ID.fullmatch(given) else f"{random.getrandbits(64):016x}")
        started = time.perf_counter()
        response = super().get_response(request)
        response["X-Request-ID"] = own_id
        if log.isEnabledFor(logging.INFO):
            # The route's pattern, not the address: reset links and table links are secrets.
            route = f"/{request.resolver_match.route}" if request.resolver_match else "-"
            milliseconds = 1000 * (time.perf_counter() - started)
            log.info(
                "method=%s route=%s status=%d ms=%.1f id=%s",
                *(request.method, route, response.status_code, milliseconds, own_id),
            )
        return response
