"""Reads a channel's events back."""

from collections.abc import Collection

from live.models import Channel, Event

# A viewer further behind than this is better served by a snapshot.
MAX_BACKLOG = 500


def last_numbers(channels: Collection[str]) -> dict[str, int]:
    found = Channel.objects.filter(name__in=channels).values_list("name", "last_number")
    return dict.fromkeys(channels, 0) | dict(found)


def last_number(channel: str) -> int:
    return last_numbers([channel])[channel]


def events_between(channel: str, after: int, last: int) -> list[Event] | None:
    """Return the events after one number and up to another, or None if any of them is gone."""
    if not 0 <= last - after <= MAX_BACKLOG:
        return None
    events = list(
        Event.objects.filter(channel=channel, number__gt=after, number__lte=last).order_by("number")
    )
    return events if len(events) == last - after else None
