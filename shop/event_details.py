"""What the shop's events say besides the goods that moved. Each function takes and answers by source id."""

from collections.abc import Collection
from typing import Any

from shop.models import OPENING, PURCHASE, Opening, Purchase


def _purchases(ids: Collection[int]) -> dict[int, dict[str, Any]]:
    rows = Purchase.objects.filter(pk__in=ids).values_list("pk", "quantity", "cost", "currency")
    return {pk: {"quantity": count, "cost": cost, "currency": code} for pk, count, cost, code in rows}


def _openings(ids: Collection[int]) -> dict[int, dict[str, Any]]:
    rows = Opening.objects.filter(pk__in=ids).values_list("pk", "pack_slug", "cards")
    return {pk: {"pack": pack, "cards": cards} for pk, pack, cards in rows}


DETAILS = {PURCHASE: _purchases, OPENING: _openings}
