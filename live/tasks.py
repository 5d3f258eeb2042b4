from datetime import timedelta

from celery import shared_task
from django.utils import timezone

from guards.background import schedule
from live.models import Channel, Event, Presence

# A client that was away for longer gets a snapshot.
EVENTS_KEPT = timedelta(hours=1)
# Far longer than any tab stays open: a channel that comes back counts from 1 again.
CHANNELS_KEPT = timedelta(days=90)


@shared_task
def sweep_events() -> None:
    now = timezone.now()
    old = Event.objects.filter(created_at__lt=now - EVENTS_KEPT)
    # In slices, so that SQLite's one write lock is never held for long.
    while Event.objects.filter(pk__in=old.values("pk")[:5000]).delete()[0]:
        pass
    Channel.objects.filter(published_at__lt=now - CHANNELS_KEPT).delete()
    Presence.objects.filter(until__lt=now).delete()


schedule(sweep_events, 300)
