"""Refuses growth past an account's quotas. Whoever acts in a game, its owner's quotas count.

Each check runs after its change and in the same transaction, which a refusal rolls back.
"""

from collections.abc import Collection

from django.conf import settings
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from limits import RateLimitItemPerDay

from accounts.models import User
from collecting.models import Game, GameUsage, Quota
from collecting.quotas.usage import Use, measure, quotas_of, use_of
from guards.counters import site_counters
from guards.limits import MEGABYTE
from guards.refusals import Invalid

# Deleted rows stay for the players who hold them. With those, an account may take this many times its quota.
WITH_DELETED = 5
# Past the quota, pictures may be replaced by larger ones until a game has grown by a quarter and this much.
REPLACEMENT_SLACK = 10 * MEGABYTE
UPLOADS_A_DAY = 2  # times the quota, since a replaced picture waits a day for the sweep
UNITS = {
    "games": gettext_lazy("games"),
    "cards": gettext_lazy("cards"),
    "storage_mb": gettext_lazy("MB of pictures"),
    "webhooks": gettext_lazy("webhooks"),
}


class QuotaExceeded(Invalid):
    """Growth past a quota. It is an `Invalid`, so that a form shows it and keeps what was typed."""

    status, code = 409, "quota_exceeded"


def settle(game: Game, now: GameUsage | None = None) -> None:
    """Store what a game holds at the end of an edit, or refuse the edit. The caller has locked the game.

    `now` is `measure(game)`, if the caller has it already.
    """
    now, stored = now or measure(game), GameUsage.objects.filter(pk=game.pk).first()
    before = stored or GameUsage()
    grown = _names(
        games=stored is None,
        cards=now.cards > before.cards,
        storage_mb=now.picture_bytes > before.picture_bytes,
    )
    stored_more = _names(
        games=stored is None,
        cards=now.parts > before.parts,
        storage_mb=now.stored_bytes > before.stored_bytes,
    )
    if "storage_mb" not in grown:
        now.allowed_bytes = min(before.allowed_bytes, now.picture_bytes)
    now.save()
    if not (grown or stored_more):
        return
    owner, uses = _lock_owner(game)
    if "storage_mb" in grown and uses["storage_mb"].is_over and _only_replaces(before, now):
        GameUsage.objects.filter(pk=game.pk).update(allowed_bytes=before.allowed_bytes)
        grown.remove("storage_mb")
    _require_room(owner, uses, grown, stored_more)


def require_room_for_game(game: Game) -> None:
    """Refuse a game that has just been handed to an owner who has no room for it."""
    held = GameUsage.objects.filter(pk=game.pk).first() or GameUsage()
    grown = _names(
        games=True, cards=held.cards > 0, storage_mb=held.picture_bytes > 0, webhooks=game.webhooks.exists()
    )
    _require_room(*_lock_owner(game), grown, grown)


def require_room_for_webhook(game: Game) -> None:
    """Refuse the webhook that has just been added to the game, if its owner has no room for it."""
    _require_room(*_lock_owner(game), ["webhooks"], [])


def count_upload(owner: User, size: int) -> None:
    """Count a new picture against the day's uploads, or refuse it.

    The count is kept outside the database, so that it includes the files that refused edits leave behind.
    """
    if not settings.RATE_LIMITS:
        return
    most = UPLOADS_A_DAY * max(quotas_of(owner.pk)["storage_mb"], settings.QUOTAS["storage_mb"], 1)
    rate, kilobytes = RateLimitItemPerDay(most * 1024), size // 1024 + 1
    if site_counters().count(rate, "pictures", str(owner.pk), cost=kilobytes) is not None:
        detail = _(
            "The account %(name)s may upload %(most)s MB of pictures a day. "
            "Go on tomorrow, or ask this site's staff to raise its quota of pictures."
        )
        raise QuotaExceeded(detail % {"name": owner.username, "most": f"{most:,}"}, quota="storage_mb")


def _names(**conditions: bool) -> list[str]:
    return [name for name, holds in conditions.items() if holds]


def _only_replaces(before: GameUsage, now: GameUsage) -> bool:
    most = before.allowed_bytes * 5 // 4 + REPLACEMENT_SLACK
    return now.pictures <= before.pictures and now.picture_bytes <= most


def _lock_owner(game: Game) -> tuple[User, dict[str, Use]]:
    """Lock the quotas of the game's owner, so that two games cannot both take the last of one; then count."""
    owner = User.objects.get(pk__in=Game.with_retired.filter(pk=game.pk).values("owner"))
    Quota.objects.bulk_create([Quota(user=owner)], ignore_conflicts=True)
    Quota.objects.select_for_update().get(pk=owner.pk)
    return owner, use_of(owner.pk)


def _require_room(
    owner: User, uses: dict[str, Use], grown: Collection[str], stored_more: Collection[str]
) -> None:
    for name, use in uses.items():
        most_stored = WITH_DELETED * max(use.quota, use.used, settings.QUOTAS[name])
        if name in grown and use.is_over:
            count = use.used
            detail = _(
                "The account %(name)s has a quota of %(quota)s %(units)s, and this would make %(count)s. "
                "Delete some, or ask this site's staff to raise the quota."
            )
        elif name in stored_more and use.with_deleted > most_stored:
            count = use.with_deleted
            detail = _(
                "The account %(name)s has a quota of %(quota)s %(units)s, and with all that it has deleted "
                "this would make %(count)s, which is too many to keep. "
                "Ask this site's staff to raise the quota."
            )
        else:
            continue
        facts = {"name": owner.username, "quota": f"{use.quota:,}", "count": f"{count:,}"}
        raise QuotaExceeded(detail % (facts | {"units": UNITS[name]}), quota=name)
