import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress

import pytest
import uvloop
from django.db import connection, transaction

from live import hub as hub_module
from live import listeners, publishing
from live.frames import parse
from live.hub import Hub
from live.models import Event
from live.publishing import dismiss, publish
from live.pubsub import FilePubSub, RedisPubSub
from live.streams import Subscription
from tests.support.services import Redis

pytestmark = pytest.mark.django_db(transaction=True)
say = transaction.atomic(lambda text, **views: publish("room", "said", text, views))
NEVER = 3600


@pytest.fixture
def use_bell(monkeypatch):
    def use(bell):
        for module in (hub_module, publishing):
            monkeypatch.setattr(module, "site_pubsub", lambda: bell)
        return bell

    return use


def run(scenario):
    """In a thread of its own, since Playwright may have an event loop in this one."""

    async def within_limit():
        try:
            async with asyncio.timeout(60):  # in this task, so that its connection is the one closed
                await scenario()
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as thread:
        thread.submit(uvloop.run, within_limit()).result()


@asynccontextmanager
async def listening(viewer):
    """A viewer on a hub of their own, as if on another process."""
    hub = Hub()
    try:
        with hub.listening(Subscription("room", viewer, 0, {viewer})) as listener:
            yield listener
    finally:
        await hub.close()
        for thread in (hub.reader, hub.writer):
            thread.submit(lambda: connection.close()).result()


async def hear(listener, kind="said"):
    while chunk := await listener.next_chunk():
        if found := [frame.data for frame in parse(chunk) if frame.kind == kind]:
            return found
    return None


def test_the_file_bell_alone_carries_committed_events_and_presence(monkeypatch, use_bell, tmp_path):
    monkeypatch.setattr(hub_module, "LOOK_SECONDS", NEVER)
    monkeypatch.setattr(hub_module, "BEAT_SECONDS", NEVER)
    use_bell(FilePubSub(tmp_path / "bell"))

    async def scenario():
        async with listening("a") as a:
            async with listening("b") as b:
                assert await hear(a, "presence") == [{"viewers": ["a", "b"]}]
                with suppress(ZeroDivisionError), transaction.atomic():
                    say("rolled back")
                    raise ZeroDivisionError
                say("hello", b="psst")
                assert (await hear(a), await hear(b)) == (["hello"], ["psst"])
                with transaction.atomic():
                    dismiss("room", "removed", "b")
                    say("after")
                assert await hear(b) is None
            assert await hear(a) == ["after"]
            while a.present != {"a"}:
                await a.next_chunk()

    run(scenario)


def test_the_file_bell_stays_small(tmp_path, monkeypatch):
    monkeypatch.setattr(FilePubSub, "MAX_BYTES", 50)
    bell = FilePubSub(tmp_path / "bell")
    for _ in range(100):
        bell.publish("room")
    assert 0 < bell.path.stat().st_size < 60


@pytest.mark.postgres
def test_events_arrive_while_redis_is_frozen_or_down_and_the_bell_comes_back(monkeypatch, use_bell):
    monkeypatch.setattr(RedisPubSub, "REST_SECONDS", 0)
    monkeypatch.setattr(hub_module, "LOOK_SECONDS", 0.1)

    async def scenario():
        async with listening("a") as a:
            with redis.frozen():
                say("frozen")
                assert await hear(a) == ["frozen"]
            redis.kill()
            say("down")
            assert await hear(a) == ["down"]
            monkeypatch.setattr(hub_module, "LOOK_SECONDS", NEVER)
            redis.start()
            await asyncio.sleep(0.2)  # the last look that was already planned
            while not bell.client.pubsub_numsub(bell.TOPIC)[0][1]:
                await asyncio.sleep(0.05)
            say("back")
            assert await hear(a) == ["back"]

    monkeypatch.setattr(hub_module, "BEAT_SECONDS", NEVER)
    with Redis() as redis:
        bell = use_bell(RedisPubSub(redis.url))
        run(scenario)


def test_a_stream_with_a_gap_is_ended_so_that_it_gets_a_snapshot():
    say("swept")
    say("kept")
    Event.objects.filter(number=1).delete()

    async def scenario():
        async with listening("a") as a:
            assert await hear(a) is None

    run(scenario)


def test_a_stream_that_is_not_read_is_dropped_rather_than_kept_in_memory(monkeypatch):
    monkeypatch.setattr(listeners, "MAX_UNSENT_BYTES", 100)
    listener = listeners.Listener(Subscription("room", "a", 0, {"a"}))
    listener.hear([Event(number=number, kind="said", data="x" * 20) for number in range(1, 9)])
    assert (listener.closed, listener.unsent) == (True, b"")
