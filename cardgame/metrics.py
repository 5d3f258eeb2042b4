"""GET /metrics, which exists only where CARDGAME_METRICS_TOKEN is set."""

import time
from collections.abc import Callable, Iterator
from contextlib import suppress

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.db import DatabaseError
from django.db.models import Count, Min
from django.http import Http404, HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, Metric, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.multiprocess import MultiProcessCollector

from guards.metrics import LATENCY
from matches.rewards import all_pending


class PendingRewards:
    def collect(self) -> Iterator[Metric]:
        # The counters matter most during an outage, so they are served without these.
        with suppress(DatabaseError):
            pending = all_pending().aggregate(count=Count("*"), oldest=Min("created_at"))
            age = (timezone.now() - pending["oldest"]).total_seconds() if pending["oldest"] else 0
            yield GaugeMetricFamily("cardgame_pending_rewards", "Rewards not yet paid.", pending["count"])
            yield GaugeMetricFamily("cardgame_oldest_pending_reward_seconds", "Its age; 0 if none.", age)


def metrics(request: HttpRequest) -> HttpResponse:
    sent = request.headers.get("Authorization", "")
    if not (settings.METRICS_TOKEN and constant_time_compare(sent, f"Bearer {settings.METRICS_TOKEN}")):
        raise Http404
    registry = CollectorRegistry()
    MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    registry.register(PendingRewards())
    return HttpResponse(generate_latest(registry), content_type=CONTENT_TYPE_LATEST)


class LatencyMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        if not settings.METRICS_TOKEN:
            raise MiddlewareNotUsed
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        started = time.perf_counter()
        response = self.get_response(request)
        route = request.resolver_match.route if request.resolver_match else ""
        LATENCY.labels(route).observe(time.perf_counter() - started)
        return response
