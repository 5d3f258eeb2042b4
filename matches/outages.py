"""Tells the site's own outage from a player's absence, for every clock that runs against a player.

The site is known to be up only while it hears from players, so a stopped server, a lost database and a broken
proxy all look alike. A request from a player under a clock calls `note_uptime`, and the clock then measures
with `recent_outages().time_since(moment)` in place of `now - moment`.
"""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.utils import timezone

from guards.transactions import action
from matches.models import Uptime

# Pages ask every five seconds, so a silence this long means that none got through.
SILENCE = timedelta(seconds=15)
# Added to each outage, for the pages to find the site again.
RECONNECTING = timedelta(seconds=10)
NOTED_EVERY = timedelta(seconds=2)
# No clock may run for longer than this.
KEPT = timedelta(hours=2)


@dataclass(frozen=True)
class Outages:
    """The start and end of each time in which the site heard from nobody, oldest first."""

    spans: tuple[tuple[datetime, datetime], ...] = ()

    def lost_since(self, moment: datetime) -> timedelta:
        """Return how much time a clock that started at `moment` has to give back."""
        lost, counted_to = timedelta(), moment
        for start, end in self.spans:
            if end > moment:
                lost += end + RECONNECTING - max(start, counted_to)
                counted_to = end + RECONNECTING
        return lost

    def time_since(self, moment: datetime, now: datetime | None = None) -> timedelta:
        """Return how long the site has been up since `moment`."""
        return max((now or timezone.now()) - moment - self.lost_since(moment), timedelta())


NO_OUTAGES = Outages()


@action()
def note_uptime() -> None:
    """Record that a player's request has got through. Most calls write nothing, and none waits for a lock."""
    now = timezone.now()
    latest = Uptime.objects.order_by("-until").first()
    if latest is None or now - latest.until > SILENCE:
        Uptime.objects.create(since=now, until=now)
    elif now - latest.until > NOTED_EVERY:
        row = Uptime.objects.filter(pk=latest.pk, until__lt=now)
        if row.select_for_update(skip_locked=True).first():
            row.update(until=now)


def recent_outages() -> Outages:
    """Read the silences on record, including one that has not ended yet."""
    now, spans = timezone.now(), []
    heard: datetime | None = None
    for since, until in [*Uptime.objects.order_by("since").values_list("since", "until"), (now, now)]:
        if heard and since - heard > SILENCE:
            spans.append((heard, since))
        heard = max(heard or until, until)
    return Outages(tuple(spans))


def forget_old_uptime() -> None:
    """Delete what no clock needs. The newest old row stays, because it says when the next silence began."""
    old = Uptime.objects.filter(until__lt=timezone.now() - KEPT)
    if newest := old.order_by("-until").first():
        old.exclude(pk=newest.pk).delete()
