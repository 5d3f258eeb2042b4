"""What the site counts for Prometheus. cardgame/metrics.py serves it."""

from functools import partial

from django.db import transaction
from prometheus_client import Counter, Histogram

OPENINGS = Counter("cardgame_openings", "Packs opened.")
PURCHASES = Counter("cardgame_purchases", "Purchases made, of one or more packs or boxes each.")
REFUSALS = Counter("cardgame_refusals", "Requests refused.", ["code"])
LATENCY = Histogram("cardgame_request_seconds", "Time taken to answer.", ["route"])


def count_once_committed(counter: Counter, amount: int = 1) -> None:
    transaction.on_commit(partial(counter.inc, amount))
