"""Gives each request an id and, at the info level, a line in the log."""

import logging
import random
import re
import time
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from cardgame.logs import request_id

log = logging.getLogger("cardgame.access")
PLAIN_ID = re.compile(r"[A-Za-z0-9_.=-]{8,64}")


class AccessLogMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        given = request.META.get("HTTP_X_REQUEST_ID", "")
        request_id.set(own_id := given if PLAIN_ID.fullmatch(given) else f"{random.getrandbits(64):016x}")
        started = time.perf_counter()
        response = self.get_response(request)
        response["X-Request-ID"] = own_id
        if log.isEnabledFor(logging.INFO):
            # The route's pattern, not the address: reset links and table links are secrets.
            route = f"/{request.resolver_match.route}" if request.resolver_match else "-"
            ms = round(1000 * (time.perf_counter() - started), 1)
            facts = {"method": request.method, "route": route, "status": response.status_code, "ms": ms}
            log.info("%(method)s %(route)s %(status)d %(ms)s ms", facts, extra={"facts": facts})
        return response
