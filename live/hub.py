"""A web process's open streams. One thread reads the database for all of them."""

import asyncio
import contextlib
import logging
import time
import uuid
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from django.db import DatabaseError, InterfaceError, close_old_connections

from live import presence
from live.listeners import Listener
from live.models import Event
from live.pubsub import site_pubsub
from live.reading import events_between, last_numbers
from live.streams import Subscription

log = logging.getLogger(__name__)
T = TypeVar("T")

LOOK_SECONDS = 1  # how late an event can be when pub/sub loses its message
BEAT_SECONDS = 15
MAX_STREAMS = 16_000  # past this, clients poll, which leaves connections for ordinary requests
GATHER_SECONDS = 0.2  # comings and goings within this time are written together


class Hub:
    def __init__(self) -> None:
        self.process = uuid.uuid4().hex
        self.listeners: dict[str, set[Listener]] = {}
        self.notified: set[str] = set()
        self.news = asyncio.Event()
        self.visits_changed = asyncio.Event()
        # Apart, because a write can wait for SQLite's lock and a read never does.
        self.reader = ThreadPoolExecutor(1, thread_name_prefix="live-reader")
        self.writer = ThreadPoolExecutor(1, thread_name_prefix="live-writer")
        self.tasks: list[asyncio.Task[None]] = []
        self.streams = 0
        self.closed = False

    @contextlib.contextmanager
    def listening(self, subscription: Subscription) -> Iterator[Listener]:
        listener, channel = Listener(subscription), subscription.channel
        if self.closed or self.streams >= MAX_STREAMS:
            listener.close()
        elif not self.tasks:
            jobs = (site_pubsub().listen(self.hear), self.relay(), self.keep_presence(), self.beat())
            self.tasks = [asyncio.create_task(job) for job in jobs]
        self.listeners.setdefault(channel, set()).add(listener)
        self.visits_changed.set()
        self.hear(channel)  # for anything published since the view read the channel
        self.streams += 1
        try:
            yield listener
        finally:
            self.streams -= 1
            self.listeners[channel].discard(listener)
            if not self.listeners[channel]:
                del self.listeners[channel]
            self.visits_changed.set()

    def hear(self, channel: str) -> None:
        if channel in self.listeners:
            self.notified.add(channel)
            self.news.set()

    async def relay(self) -> None:
        next_look = time.monotonic() + LOOK_SECONDS
        while True:
            await wait(self.news, next_look - time.monotonic())
            channels = notified = self.notified & self.listeners.keys()
            self.notified = set()
            if time.monotonic() >= next_look:
                channels, next_look = set(self.listeners), time.monotonic() + LOOK_SECONDS
            # Listeners who arrive during the read are not among these, and ask for a read of their own.
            audiences = {channel: list(self.listeners[channel]) for channel in channels}
            places = {channel: min(each.number for each in audiences[channel]) for channel in channels}
            if channels and (found := await in_thread(self.reader, read, places, notified)):
                deliver(audiences, *found)

    async def keep_presence(self) -> None:
        visits: set[presence.Visit] = set()
        recorded: bool | None = True
        while True:
            await wait(self.visits_changed, BEAT_SECONDS if recorded else LOOK_SECONDS)
            await asyncio.sleep(GATHER_SECONDS)
            self.visits_changed.clear()
            before = visits
            visits = {(channel, each.viewer) for channel, some in self.listeners.items() for each in some}
            if visits or before or not recorded:
                recorded = await in_thread(self.writer, announce, self.process, visits)

    async def beat(self) -> None:
        while True:
            await asyncio.sleep(BEAT_SECONDS)
            for channel, listeners in self.listeners.items():
                self.hear(channel)  # nothing is published when the lease of a dead process runs out
                for listener in listeners:
                    listener.beat()

    async def close(self) -> None:
        self.closed = True
        for listeners in self.listeners.values():
            for listener in listeners:
                listener.close()
        for task in self.tasks:
            task.cancel()
        if self.tasks:
            await in_thread(self.writer, announce, self.process, set())


News = dict[str, list[Event] | None]


def read(places: dict[str, int], rung: set[str]) -> tuple[News, dict[str, set[str]]]:
    """Read each channel's events after its place, and who is present in `rung`, those that pub/sub named."""
    news = {
        channel: events_between(channel, places[channel], last)
        for channel, last in last_numbers(places).items()
        if last != places[channel]
    }
    return news, presence.present_in(rung)


def deliver(audiences: dict[str, list[Listener]], news: News, viewers: dict[str, set[str]]) -> None:
    for channel, events in news.items():
        for listener in audiences[channel]:
            if events is None:
                listener.close()  # it comes back for a snapshot
            else:
                listener.hear(events)
    for channel, present in viewers.items():
        for listener in audiences[channel]:
            listener.see(present)


def announce(process: str, visits: set[presence.Visit]) -> bool:
    for channel in presence.record(process, visits):
        site_pubsub().publish(channel)
    return True


async def wait(event: asyncio.Event, seconds: float) -> None:
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()
    event.clear()


async def in_thread(thread: ThreadPoolExecutor, work: Callable[..., T], *args: Any) -> T | None:
    """Return the work's result, or None if it failed. The streams stay open, and the next round retries."""

    def attempt() -> T | None:
        try:
            return work(*args)
        except (DatabaseError, InterfaceError) as error:
            log.warning("Live events are waiting for the database: %s", error)
        except Exception:
            log.exception("Live events could not be relayed.")
        finally:
            close_old_connections()
        return None

    return await asyncio.get_running_loop().run_in_executor(thread, attempt)
