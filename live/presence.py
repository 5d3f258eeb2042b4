"""Who has a stream open, across all web processes."""

from collections.abc import Collection
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from live.frames import PRESENCE, Frame
from live.models import Presence

LEASE = timedelta(seconds=40)
Visit = tuple[str, str]  # channel, viewer


def present_in(channels: Collection[str]) -> dict[str, set[str]]:
    found: dict[str, set[str]] = {channel: set() for channel in channels}
    current = Presence.objects.filter(channel__in=channels, until__gt=timezone.now())
    for channel, viewer in current.values_list("channel", "viewer"):
        found[channel].add(viewer)
    return found


def present(channel: str) -> set[str]:
    return present_in([channel])[channel]


def presence_frame(viewers: Collection[str]) -> Frame:
    return Frame(PRESENCE, {"viewers": sorted(viewers)})


def record(process: str, visits: set[Visit]) -> set[str]:
    """Record these as the process's visits for one more lease, and return the channels that change."""
    until = timezone.now() + LEASE
    rows = Presence.objects.filter(process=process)
    with transaction.atomic():
        stored = {
            (channel, viewer): pk for pk, channel, viewer in rows.values_list("pk", "channel", "viewer")
        }
        left, came = stored.keys() - visits, visits - stored.keys()
        Presence.objects.filter(pk__in=[stored[visit] for visit in left]).delete()
        rows.filter(until__lt=until - LEASE / 8).update(until=until)
        Presence.objects.bulk_create(
            Presence(channel=channel, viewer=viewer, process=process, until=until) for channel, viewer in came
        )
    return {channel for channel, _viewer in left | came}
