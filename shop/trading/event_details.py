"""Adds a trade's terms to its events."""

from collections.abc import Collection
from typing import Any

from shop.trading.models import BETWEEN_PLAYERS, Trade


def _terms(ids: Collection[int]) -> dict[int, dict[str, Any]]:
    rows = Trade.objects.filter(pk__in=ids).values_list("pk", "give", "take")
    return {pk: {"trade": pk, "give": give, "take": take} for pk, give, take in rows}


DETAILS = dict.fromkeys(BETWEEN_PLAYERS, _terms)
