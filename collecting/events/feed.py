"""Numbers a game's events, reads them back, and deletes old ones.

Transactions commit in any order, so a row's own id cannot be a cursor: a reader who has seen 8 would miss
a 7 that commits later. Events are instead numbered once they have committed, under a lock that no player
takes. The numbers have no gaps, and tell nothing of other games or of work that was rolled back.
"""

from datetime import timedelta
from itertools import takewhile

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from collecting.events.models import Feed, GameEvent
from guards import sql
from guards.refusals import Refusal

KEPT_FOR = timedelta(days=30)
AT_ONCE = 2000  # rows in one transaction, so that SQLite's one write lock is never held for long

# The ORM cannot update from a window function.
NUMBER = f"""WITH waiting AS (
        SELECT id FROM collecting_gameevent WHERE game_id = %s AND number IS NULL ORDER BY id LIMIT {AT_ONCE}
    ), placed AS (SELECT id AS event, ROW_NUMBER() OVER (ORDER BY id) AS place FROM waiting)
    UPDATE collecting_gameevent SET number = %s + place FROM placed WHERE id = event RETURNING id"""


class EventsExpired(Refusal):
    status, code = 410, "events_expired"


def feed_of(game_id: int) -> Feed:
    """Return the game's feed, after numbering the oldest of the events that have committed since."""
    if not GameEvent.objects.filter(game=game_id, number=None).exists():
        return Feed.objects.filter(game=game_id).first() or Feed(game_id=game_id)
    with transaction.atomic():
        feed = Feed.objects.select_for_update().get_or_create(game_id=game_id)[0]
        feed.numbered += len(sql.run(NUMBER, [game_id, feed.numbered]))
        feed.save(update_fields=["numbered"])
    return feed


def numbered_after(game_id: int, number: int) -> QuerySet[GameEvent]:
    events = GameEvent.objects.filter(game=game_id, number__gt=number).order_by("number")
    return events.select_related("wallet__user", "entry")


def read_feed(game_id: int, after: int, limit: int, **filters: object) -> tuple[list[GameEvent], int, bool]:
    """Return the events after an id, the id to resume from, and whether more are waiting.

    0 starts at the oldest that is kept. Any other id is refused once events after it have been deleted.
    """
    last = feed_of(game_id).numbered
    events = list(numbered_after(game_id, after).filter(number__lte=last, **filters)[: limit + 1])
    # After the read, which a sweep may have overtaken.
    if after and (feed := Feed.objects.filter(game=game_id, swept__gt=after).first()):
        detail = _("Events are kept for %d days, and some after that id are gone.") % KEPT_FOR.days
        raise EventsExpired(detail, resume_after=feed.swept)
    if len(events) > limit:
        return events[:limit], events[limit - 1].number or 0, True
    unnumbered = GameEvent.objects.filter(game=game_id, number=None)
    return events, max(last, after), unnumbered.exists() or numbered_after(game_id, last).exists()


def sweep_feeds() -> None:
    """Delete from the start of each feed the events that are past their time, with their deliveries."""
    too_old = timezone.now() - KEPT_FOR
    for feed in Feed.objects.all():
        relayed = GameEvent.objects.filter(game=feed.pk, number__lte=feed.relayed).order_by("number")
        rows = relayed.values_list("number", "at")
        while (first := rows.first()) and first[1] < too_old:
            last = [first, *takewhile(lambda row: row[1] < too_old, rows[:AT_ONCE])][-1][0] or 0
            with transaction.atomic():
                Feed.objects.filter(pk=feed.pk, swept__lt=last).update(swept=last)
                relayed.filter(number__lte=last).delete()
