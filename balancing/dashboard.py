"""Currency earned and spent, and packs sold, over the last days."""

from datetime import date, datetime, time, timedelta
from typing import TypedDict

from django.db.models import Count, F, Q, Sum
from django.db.models.functions import TruncDate
from django.utils import timezone

from collecting.members.roles import players_of
from collecting.models import MAIN, Game, LedgerEntry
from collecting.models.players import ledger_reasons
from shop.models import Opening, Purchase
from shop.trading.listing import currency_on_offer
from shop.trading.models import BETWEEN_PLAYERS

DEFAULT_DAYS, MOST_DAYS = 30, 366


class Day(TypedDict):
    day: date
    earned: int
    spent: int


class Flow(TypedDict):
    reason: str
    label: str
    amount: int  # negative for spending


class Sales(TypedDict):
    kind: str  # "pack" or "box"
    slug: str
    name: str
    sold: int
    takings: int
    currency: str  # the code of the takings


class DashboardFigures(TypedDict):
    currency: str  # the code of what is held, earned and spent
    players: int  # these two as of now, the rest over the days asked for
    held: int
    earned: int
    spent: int
    packs_sold: int
    boxes_sold: int
    packs_opened: int
    days: list[Day]
    flows: list[Flow]
    sales: list[Sales]


def dashboard_figures(game: Game, days: int, currency: str = MAIN) -> DashboardFigures:
    """Add up what the game's players did, in one currency. Trades and what its owner tried are left out."""
    first = timezone.localdate() - timedelta(days - 1)
    since = timezone.make_aware(datetime.combine(first, time()))
    by_day, flows = _ledger(game, currency, since, days)
    sales = _sales(game, since)
    wallets = players_of(game).aggregate(players=Count("id"), held=Sum("balance", default=0))
    if currency != MAIN:
        entries = LedgerEntry.objects.filter(wallet__in=players_of(game), currency=currency)
        wallets |= entries.aggregate(held=Sum("amount", default=0))
    return {
        "currency": currency,
        "players": wallets["players"],
        "held": wallets["held"] + currency_on_offer(players_of(game), currency),
        "earned": sum(day["earned"] for day in by_day),
        "spent": sum(day["spent"] for day in by_day),
        "packs_sold": sum(row["sold"] for row in sales if row["kind"] == "pack"),
        "boxes_sold": sum(row["sold"] for row in sales if row["kind"] == "box"),
        "packs_opened": Opening.objects.filter(pack_type__game=game, opened_at__gte=since)
        .exclude(wallet__user=game.owner_id)
        .count(),
        "days": by_day,
        "flows": flows,
        "sales": sales,
    }


def _ledger(game: Game, currency: str, since: datetime, days: int) -> tuple[list[Day], list[Flow]]:
    dates = (since.date() + timedelta(n) for n in range(days))
    by_day: dict[date, Day] = {day: {"day": day, "earned": 0, "spent": 0} for day in dates}
    by_reason = dict.fromkeys(labels := ledger_reasons(), 0)
    rows = (
        LedgerEntry.objects.filter(wallet__game=game, currency=currency, created_at__gte=since)
        .exclude(wallet__user=game.owner_id)
        .exclude(reason__in=BETWEEN_PLAYERS)
        .values_list(TruncDate("created_at"), "reason")
        .annotate(
            earned=Sum("amount", filter=Q(amount__gt=0), default=0),
            spent=-Sum("amount", filter=Q(amount__lt=0), default=0),
        )
    )
    for day, reason, earned, spent in rows:
        if day in by_day:  # midnight may have passed since
            by_day[day]["earned"] += earned
            by_day[day]["spent"] += spent
            by_reason[reason] = by_reason.get(reason, 0) + earned - spent
    flows: list[Flow] = [
        {"reason": reason, "label": str(labels.get(reason, reason)), "amount": amount}
        for reason, amount in sorted(by_reason.items(), key=lambda pair: -pair[1])
        if amount
    ]
    return list(by_day.values()), flows


def _sales(game: Game, since: datetime) -> list[Sales]:
    rows = (
        Purchase.objects.filter(pack_type__game=game, created_at__gte=since)
        .exclude(wallet__user=game.owner_id)
        .values_list("box__slug", "box__name", "pack_type__slug", "pack_type__name", "currency")
        .annotate(sold=Sum("quantity"), takings=Sum(F("quantity") * F("cost")))
        .order_by("-sold")
    )
    return [
        {
            "kind": "box" if box else "pack",
            "slug": box or pack,
            "name": box_name or name,
            "sold": sold,
            "takings": paid,
            "currency": currency,
        }
        for box, box_name, pack, name, currency, sold, paid in rows
    ]
