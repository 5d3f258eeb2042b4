"""Starts a stream with an ordinary response, whose subscription the server then hands to the hub.

A plain WSGI server just ends the response, and the client asks again.
"""

from collections.abc import Callable
from dataclasses import dataclass

from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.utils import timezone

from live.frames import END, SNAPSHOT, Frame
from live.models import Channel
from live.presence import presence_frame, present
from live.reading import events_between, last_number

RETRY = b"retry: 500\n\n"


@dataclass(frozen=True)
class Watcher:
    """Whom a stream counts against. A guest has no account."""

    account: int | None = None
    is_server: bool = False

    @classmethod
    def of(cls, request: HttpRequest) -> "Watcher":
        account = getattr(getattr(request, "user", None), "pk", None)
        return cls(account, getattr(getattr(request, "auth", None), "acts_for_players", False))


@dataclass(frozen=True)
class Subscription:
    channel: str
    viewer: str
    number: int
    present: set[str]
    watcher: Watcher = Watcher()


class StreamResponse(HttpResponse):
    def __init__(self, frames: list[Frame], subscription: Subscription) -> None:
        # no-transform and X-Accel-Buffering keep proxies from holding events back.
        headers = {"Cache-Control": "no-store, no-transform", "X-Accel-Buffering": "no"}
        content = RETRY + b"".join(frame.encode() for frame in frames)
        super().__init__(content, content_type="text/event-stream", headers=headers)
        self.subscription = subscription


def open_stream(
    request: HttpRequest, channel: str, admit: Callable[[], str], snapshot: Callable[[str], object]
) -> HttpResponse:
    """Start a viewer's stream with the events that they missed, or else with a snapshot.

    `admit` names the viewer or raises; `snapshot` reads that viewer's whole state from the database.
    """
    if request.method != "GET":
        return HttpResponseNotAllowed(["GET"])
    # Read first: a viewer who is admitted and then removed is dismissed by a later event.
    number = last_number(channel)
    viewer = admit()
    after = request.headers.get("Last-Event-ID") or request.GET.get("after", "")
    resuming = after.isascii() and after.isdecimal() and len(after) < 19
    missed = events_between(channel, int(after), number) if resuming else None
    if missed is not None:
        # An old dismissal no longer counts: the viewer has just been admitted.
        seen = [Frame(event.kind, event.seen_by(viewer), event.number) for event in missed]
        frames = [frame for frame in seen if frame.data is not None and frame.kind != END]
    else:
        state = snapshot(viewer)
        if last_number(channel) != number:
            with transaction.atomic():
                number = hold_still(channel)
                viewer = admit()
                state = snapshot(viewer)
        frames = [Frame(SNAPSHOT, state, number)]
    viewers = present(channel) | {viewer}
    subscription = Subscription(channel, viewer, number, viewers, Watcher.of(request))
    return StreamResponse([*frames, presence_frame(viewers)], subscription)


def hold_still(channel: str) -> int:
    """Lock the channel until the transaction ends, and return its last event's number."""
    channels = Channel.objects.select_for_update()
    return channels.get_or_create(name=channel, defaults={"published_at": timezone.now()})[0].last_number
