"""Adds up who came back, what they earned and spent, and what sold, over the last days."""

from datetime import date, datetime, timedelta
from typing import Any, TypedDict

from django.db.models import Count, F, Q, Sum
from django.db.models.functions import TruncDate
from django.utils import timezone

from collecting.days import date_at, start_of
from collecting.members.roles import players_of
from collecting.models import MAIN, Game, JournalEntry, LedgerEntry
from collecting.models.journal import KINDS
from collecting.models.players import ledger_reasons
from shop.models import Opening, Purchase
from shop.offers.models import OfferPurchase
from shop.trading.listing import currency_on_offer
from shop.trading.models import BETWEEN_PLAYERS

DEFAULT_DAYS, MOST_DAYS = 30, 366


class Day(TypedDict):
    day: date
    earned: int
    spent: int
    new_players: int
    returning_players: int


class Flow(TypedDict):
    reason: str
    label: str
    amount: int  # earned less spent
    earned: int
    spent: int


class Sales(TypedDict):
    kind: str  # "pack", "box" or "offer"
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
    offers_sold: int
    days: list[Day]
    flows: list[Flow]
    sales: list[Sales]


def dashboard_figures(game: Game, days: int, currency: str = MAIN) -> DashboardFigures:
    """Add up what the game's players did, in one currency. Trades and what its owner tried are left out."""
    first = date_at(game, timezone.now()) - timedelta(days - 1)
    since = start_of(game, first)
    new, returning = _visitors(game, since)
    by_day: dict[date, Day] = {
        day: {
            "day": day,
            "earned": 0,
            "spent": 0,
            "new_players": new.get(day, 0),
            "returning_players": returning.get(day, 0),
        }
        for day in (first + timedelta(n) for n in range(days))
    }
    flows = _add_ledger(game, currency, since, by_day)
    sales = sorted([*_sales(game, since), *_offer_sales(game, since)], key=lambda row: -row["sold"])
    wallets = players_of(game).aggregate(players=Count("id"), held=Sum("balance", default=0))
    if currency != MAIN:
        entries = LedgerEntry.objects.filter(wallet__in=players_of(game), currency=currency)
        wallets |= entries.aggregate(held=Sum("amount", default=0))
    return {
        "currency": currency,
        "players": wallets["players"],
        "held": wallets["held"] + currency_on_offer(players_of(game), currency),
        "earned": sum(day["earned"] for day in by_day.values()),
        "spent": sum(day["spent"] for day in by_day.values()),
        "packs_sold": sum(row["sold"] for row in sales if row["kind"] == "pack"),
        "boxes_sold": sum(row["sold"] for row in sales if row["kind"] == "box"),
        "offers_sold": sum(row["sold"] for row in sales if row["kind"] == "offer"),
        "packs_opened": Opening.objects.filter(pack_type__game=game, opened_at__gte=since)
        .exclude(wallet__user=game.owner_id)
        .count(),
        "days": list(by_day.values()),
        "flows": flows,
        "sales": sales,
    }


def _visitors(game: Game, since: datetime) -> tuple[dict[date, int], dict[date, int]]:
    """Count by day the players who joined, and the earlier ones whose own doing is in that day's journal."""
    joined: Any = players_of(game).filter(created_at__gte=since)
    while_away = [*BETWEEN_PLAYERS, *(code for code, kind in KINDS.items() if kind.inbox)]
    came: Any = (
        JournalEntry.objects.filter(wallet__game=game, at__gte=since, by=None)
        .exclude(wallet__user=game.owner_id)
        .exclude(kind__in=while_away)
        .annotate(day=TruncDate("at", tzinfo=game.zone))
        .filter(day__gt=TruncDate("wallet__created_at", tzinfo=game.zone))
    )
    return (
        dict(joined.values_list(TruncDate("created_at", tzinfo=game.zone)).annotate(Count("id"))),
        dict(came.values_list("day").annotate(Count("wallet", distinct=True))),
    )


def _add_ledger(game: Game, currency: str, since: datetime, by_day: dict[date, Day]) -> list[Flow]:
    """Add to each day what was earned and spent, and return the same by source, the largest income first."""
    labels, flows = ledger_reasons(), dict[str, Flow]()
    rows = (
        LedgerEntry.objects.filter(wallet__game=game, currency=currency, created_at__gte=since)
        .exclude(wallet__user=game.owner_id)
        .exclude(reason__in=BETWEEN_PLAYERS)
        .values_list(TruncDate("created_at", tzinfo=game.zone), "reason")
        .annotate(
            earned=Sum("amount", filter=Q(amount__gt=0), default=0),
            spent=-Sum("amount", filter=Q(amount__lt=0), default=0),
        )
    )
    for day, reason, earned, spent in rows:
        if day in by_day:  # midnight may have passed since
            label = str(labels.get(reason, reason))
            flow = flows.setdefault(reason, Flow(reason=reason, label=label, amount=0, earned=0, spent=0))
            flow["amount"] += earned - spent
            for total in (by_day[day], flow):
                total["earned"] += earned
                total["spent"] += spent
    return sorted(flows.values(), key=lambda flow: (-flow["amount"], flow["reason"]))


def _offer_sales(game: Game, since: datetime) -> list[Sales]:
    rows = (
        OfferPurchase.objects.filter(offer__game=game, created_at__gte=since)
        .exclude(wallet__user=game.owner_id)
        .values_list("offer__slug", "offer__name", "currency")
        .annotate(sold=Sum("quantity"), takings=Sum(F("quantity") * F("cost")))
    )
    return [
        Sales(kind="offer", slug=slug, name=name, sold=sold, takings=paid, currency=currency)
        for slug, name, currency, sold, paid in rows
    ]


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
