"""Reads a channel's events back."""

from collections.abc import Collection

from guards import sql
from live.models import Event

# A viewer further behind than this is better served by a snapshot.
MAX_BACKLOG = 500


def last_numbers(channels: Collection[str]) -> dict[str, int]:
    numbers = "SELECT key, (SELECT last_number FROM live_channel WHERE name = key) FROM json_each(%s)"
    return {channel: number or 0 for channel, number in sql.run(numbers, [sql.keys(channels)])}


def last_number(channel: str) -> int:
    return last_numbers([channel])[channel]


def events_between(channel: str, after: int, last: int) -> list[Event] | None:
    """None unless every one of them can be had."""
    if not 0 <= last - after <= MAX_BACKLOG:
        return None
    between = "channel = %s AND number > %s AND number <= %s ORDER BY number"
    events = list(sql.fetch_all(Event, between, [channel, after, last]))
    return events if len(events) == last - after else None
