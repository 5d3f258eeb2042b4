"""Reads a channel's events back."""

from collections.abc import Collection

from live.models import Channel, Event

# A viewer further behind than this is better served by a snapshot.
MAX_BACKLOG = 500


def last_numbers(channels: Collection[str]) -> dict[str, int]:
    found = dict(Channel.objects.filter(name__in=channels).values_list("name", "last_number"))
    return {channel: found.get(channel, 0) for channel in channels}


def last_number(channel: str) -> int:
    return last_numbers([channel])[channel]


def events_between(channel: str, after: int, last: int) -> list[Event] | None:
    """None unless every one of them can be had."""
    if not 0 <= last - after <= MAX_BACKLOG:
        return None
    events = list(
        Event.objects.filter(channel=channel, number__gt=after, number__lte=last).order_by("number")
    )
    return events if len(events) == last - after else None
