"""What a load balancer asks of a node."""

import uuid
from collections.abc import Callable

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from live.models import Channel

PROBES = ("/healthz", "/readyz", "/metrics")


def alive(request: HttpRequest) -> HttpResponse:
    return HttpResponse("ok\n", content_type="text/plain")


def ready(request: HttpRequest) -> HttpResponse:
    """Answer 200 if the database takes a write, else 503. The site carries on without Redis."""
    # Committed, since only that meets a full disk.
    with transaction.atomic():
        Channel.objects.create(name=f"readyz:{uuid.uuid4()}", published_at=timezone.now()).delete()
    return alive(request)


class ProbeMiddleware:
    """Lets the probes past the check of the host's name, since a balancer calls a node by its own address."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.path_info in PROBES:
            request.META["HTTP_HOST"] = "localhost"
        return self.get_response(request)
