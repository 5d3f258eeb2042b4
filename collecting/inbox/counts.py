"""Counts a player's unread notices, and keeps the count live in their open tabs."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from collecting.inbox.models import AnnouncementsRead, Notice
from collecting.models import Wallet
from live.models import Channel
from live.publishing import publish

CHANGED = "changed"


def channel_prefix(game_id: int) -> str:
    return f"inbox:{game_id}:"


def inbox_channel(wallet: Wallet) -> str:
    return f"{channel_prefix(wallet.game_id)}{wallet.pk}"


def unread(wallet: Wallet) -> QuerySet[Notice]:
    """Return the player's unread notices. Announcements from before they joined count as read."""
    read_up_to = Coalesce(Subquery(AnnouncementsRead.objects.filter(wallet=wallet).values("up_to")), 0)
    announced = Q(wallet=None, game=wallet.game_id, at__gte=wallet.created_at, pk__gt=read_up_to)
    return Notice.objects.filter(Q(wallet=wallet, read=False) | announced)


def push_counts(wallets: Iterable[Wallet]) -> None:
    """Tell the open tabs of these players to look again. Call it after the commit, since it takes locks."""
    followed = Channel.objects.filter(name__in={inbox_channel(wallet) for wallet in wallets})
    push_to(followed.values_list("name", flat=True))


def push_to(channels: Iterable[str]) -> None:
    if in_order := sorted(channels):
        with transaction.atomic():
            for channel in in_order:
                publish(channel, CHANGED, {})
