"""For features that publish only to the channels that somebody follows."""

from datetime import timedelta

from django.utils import timezone

from live.models import Channel


def keep_channel(name: str) -> int:
    """Make the channel if need be, keep it from the sweep, and return its last event's number."""
    now = timezone.now()
    channel = Channel.objects.get_or_create(name=name, defaults={"published_at": now})[0]
    if channel.published_at < now - timedelta(days=1):
        Channel.objects.filter(name=name).update(published_at=now)
    return channel.last_number
