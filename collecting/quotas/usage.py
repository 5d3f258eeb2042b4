"""Counts what a game and an account hold, and says what the account may hold."""

from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import Count, Q, QuerySet, Sum

from collecting.models import Box, Card, Game, GameUsage, PackType, Quota, Rarity, Webhook
from collecting.pictures.naming import picture_columns
from guards.limits import MEGABYTE
from guards.models import StoredPicture


@dataclass(frozen=True)
class Use:
    """One of an account's quotas, and how much of it is taken."""

    name: str
    used: int
    quota: int
    with_deleted: int  # what is used, and what was deleted but must stay on disk

    @property
    def label(self) -> str:
        return Quota.label_of(self.name)

    @property
    def is_over(self) -> bool:
        return self.used > self.quota


def measure(game: Game) -> GameUsage:
    """Count what the game holds now. Nothing is saved."""
    cards = Card._base_manager.filter(game=game).aggregate(
        every=Count("pk"), live=Count("pk", filter=Q(retired=False))
    )
    others = sum(model._base_manager.filter(game=game).count() for model in (Rarity, PackType, Box))
    usage = GameUsage(game_id=game.pk, cards=cards["live"], parts=cards["every"] + others)
    columns = [rows.values(column) for rows, column in picture_columns([game.pk])]
    live = [rows.filter(retired=False) if hasattr(rows.model, "retired") else rows for rows in columns]
    if every := _joined(columns).count():
        usage.pictures, usage.stored_bytes = _joined(live).count(), _bytes_of(columns)
        usage.picture_bytes = usage.stored_bytes if usage.pictures == every else _bytes_of(live)
    usage.allowed_bytes = usage.picture_bytes
    return usage


def _joined(columns: list[QuerySet[Any, Any]]) -> QuerySet[Any, Any]:
    return columns[0].union(*columns[1:], all=True)


def _bytes_of(columns: list[QuerySet[Any, Any]]) -> int:
    return StoredPicture.objects.filter(name__in=_joined(columns)).aggregate(size=Sum("size"))["size"] or 0


def recount(game: Game) -> None:
    """Store what the game holds after something other than an edit has changed it. This refuses nothing."""
    usage = measure(game)
    with transaction.atomic():
        # An edit that came between has counted for itself.
        if Game.with_retired.select_for_update(no_key=True).filter(pk=game.pk, revision=game.revision):
            usage.save()


def own_quotas(user_id: int) -> dict[str, int | None]:
    """Return the figures that staff have given the account, with None where it has the site's."""
    own = Quota.objects.filter(pk=user_id).first()
    return {name: getattr(own, name, None) for name in settings.QUOTAS}


def quotas_of(user_id: int) -> dict[str, int]:
    """Return the account's quotas by name: its own, or else the site's."""
    return {name: settings.QUOTAS[name] if own is None else own for name, own in own_quotas(user_id).items()}


def set_quotas(user_id: int, figures: dict[str, int | None]) -> None:
    """Give the account these quotas, where None is the site's. One below its use takes nothing away."""
    Quota.objects.update_or_create(user_id=user_id, defaults=figures)


def use_of(user_id: int) -> dict[str, Use]:
    """Return each of the account's quotas by name, with what the games that it owns take of it."""
    live = Q(game__retired=False)
    totals = GameUsage.objects.filter(game__owner=user_id).aggregate(
        live_cards=Sum("cards", filter=live, default=0),
        every_part=Sum("parts", default=0),
        live_bytes=Sum("picture_bytes", filter=live, default=0),
        every_byte=Sum("stored_bytes", filter=live, default=0),
    )
    games = Game.with_retired.filter(owner=user_id)
    webhooks = Webhook.objects.filter(live, game__owner=user_id).count()
    figures = {
        "games": (games.filter(retired=False).count(), games.count()),
        "cards": (totals["live_cards"], totals["every_part"]),
        "storage_mb": (megabytes(totals["live_bytes"]), megabytes(totals["every_byte"])),
        "webhooks": (webhooks, webhooks),
    }
    return {
        name: Use(name, figures[name][0], quota, figures[name][1])
        for name, quota in quotas_of(user_id).items()
    }


def megabytes(size: int) -> int:
    """Turn bytes into megabytes, rounding up."""
    return -(-int(size) // MEGABYTE)
