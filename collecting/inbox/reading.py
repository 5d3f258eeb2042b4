"""Lists a player's notices, marks them read, and deletes old ones."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Max, Q, QuerySet
from django.utils import timezone

from collecting.inbox.counts import push_counts, unread
from collecting.inbox.models import AnnouncementsRead, Notice
from collecting.journal.history import changes_in
from collecting.models import Wallet

KEPT_FOR = timedelta(days=365)


def inbox_of(wallet: Wallet) -> QuerySet[Notice]:
    """Return the player's notices and the game's announcements, newest first."""
    theirs = Q(wallet=wallet) | Q(wallet=None, game=wallet.game_id)
    return Notice.objects.filter(theirs).select_related("entry").order_by("-id")


def describe(wallet: Wallet, notices: Sequence[Notice]) -> list[dict[str, Any]]:
    """Return the notices as the page and REST show them to this player."""
    entries = [notice.entry for notice in notices if notice.entry]
    goods = dict(zip((entry.pk for entry in entries), changes_in(wallet.game, entries), strict=True))
    new = set(unread(wallet).filter(pk__in=[notice.pk for notice in notices]).values_list("pk", flat=True))
    return [
        {
            "id": notice.pk,
            "kind": notice.kind,
            "title": notice.entry.label if notice.entry else notice.title,
            "text": notice.entry.note if notice.entry else notice.text,
            "goods": goods[notice.entry_id] if notice.entry_id else {},
            "link": notice.link,
            "at": notice.at,
            "read": notice.pk not in new,
        }
        for notice in notices
    ]


def mark_read(wallet: Wallet, up_to: int | None = None) -> None:
    """Mark the player's notices as read: all of them, or those up to the id of the newest that they saw."""
    seen = unread(wallet) if up_to is None else unread(wallet).filter(pk__lte=up_to)
    with transaction.atomic():
        if last := seen.filter(wallet=None).aggregate(last=Max("pk"))["last"]:
            AnnouncementsRead.objects.update_or_create(wallet=wallet, defaults={"up_to": last})
        if seen.filter(wallet=wallet).update(read=True) or last:
            transaction.on_commit(lambda: push_counts([wallet]), robust=True)


def sweep_notices() -> None:
    old = Notice.objects.filter(at__lt=timezone.now() - KEPT_FOR)
    # In slices, so that SQLite's one write lock is never held for long.
    while Notice.objects.filter(pk__in=old.values("pk")[:5000]).delete()[0]:
        pass
