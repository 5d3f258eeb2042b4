"""Writes events. Call these inside the transaction of the action that they describe."""

from collections.abc import Collection, Mapping
from functools import partial

from django.db import connection, transaction

from guards import sql
from live.frames import END
from live.models import Channel, Event
from live.pubsub import site_pubsub


def publish(channel: str, kind: str, data: object = None, views: Mapping[str, object] | None = None) -> int:
    """Add an event to a channel and return its number.

    A viewer named in `views` gets that in place of `data`. None reaches nobody.
    """
    if not connection.in_atomic_block:
        raise transaction.TransactionManagementError("An event is published inside its action's transaction.")
    [(number,)] = sql.insert(
        "live_channel",
        "name, last_number, published_at",
        [(channel, 1, sql.now())],
        "ON CONFLICT (name) DO UPDATE SET last_number = live_channel.last_number + 1,"
        " published_at = excluded.published_at RETURNING last_number",
    )
    Event.objects.create(channel=channel, number=number, kind=kind, data=data, views=dict(views or {}))
    transaction.on_commit(partial(site_pubsub().publish, channel))
    return int(number)


def dismiss(channel: str, reason: str, viewer: str | None = None) -> None:
    """Ends one viewer's streams, or everyone's."""
    farewell = {"reason": reason}
    if viewer is None:
        publish(channel, END, farewell)
    else:
        publish(channel, END, views={viewer: farewell})


def forget(channels: Collection[str]) -> None:
    Event.objects.filter(channel__in=channels).delete()
    Channel.objects.filter(name__in=channels).delete()
