"""Tells every web process which channel has news: through Redis, or else through a shared file."""

import asyncio
import contextlib
import logging
import os
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path

import redis
import redis.asyncio
from django.conf import settings
from redis.backoff import NoBackoff
from redis.retry import Retry

log = logging.getLogger(__name__)

Hear = Callable[[str], None]


class FilePubSub:
    POLL_SECONDS = 0.02
    MAX_BYTES = 1024 * 1024

    def __init__(self, path: Path) -> None:
        self.path = path

    def publish(self, channel: str) -> None:
        with contextlib.suppress(OSError), self.path.open("ab", buffering=0) as file:
            if file.tell() > self.MAX_BYTES:
                file.truncate(0)
            file.write(f"{channel}\n".encode())

    ring = publish  # its released name

    async def listen(self, hear: Hear) -> None:
        with self.path.open("a+b", buffering=0) as file:
            while True:
                size = os.fstat(file.fileno()).st_size
                if size < file.tell():
                    file.seek(0)
                if size > file.tell():
                    for channel in file.readall().decode(errors="replace").splitlines():
                        hear(channel)
                await asyncio.sleep(self.POLL_SECONDS)


class RedisPubSub:
    TOPIC = "cardgame:live"
    REST_SECONDS = 3  # after a failure, no request waits for Redis for this long
    QUIET_SECONDS = 5

    def __init__(self, url: str) -> None:
        self.url = url
        # One retry at once, for a pooled connection that a restart of Redis has closed.
        retry = Retry(NoBackoff(), 1, supported_errors=(redis.ConnectionError,))
        self.client = redis.Redis.from_url(url, socket_timeout=0.5, socket_connect_timeout=0.5, retry=retry)
        self.failed_at = float("-inf")

    def publish(self, channel: str) -> None:
        if time.monotonic() - self.failed_at < self.REST_SECONDS:
            return
        try:
            self.client.publish(self.TOPIC, channel)
        except redis.RedisError as error:
            self.failed_at = time.monotonic()
            log.warning("Redis did not answer, so live events may be a second late: %s", error)

    ring = publish  # its released name

    async def listen(self, hear: Hear) -> None:
        while True:
            with contextlib.suppress(redis.RedisError, OSError):
                await self.listen_until_cut_off(hear)
            await asyncio.sleep(1)

    async def listen_until_cut_off(self, hear: Hear) -> None:
        client = redis.asyncio.Redis.from_url(self.url, socket_timeout=2, socket_connect_timeout=2)
        async with client, client.pubsub() as news:
            await news.subscribe(self.TOPIC)
            pinged = False
            while (message := await news.get_message(timeout=self.QUIET_SECONDS)) or not pinged:
                if pinged := message is None:
                    await news.ping()
                elif message["type"] == "message":
                    hear(message["data"].decode(errors="replace"))


@cache
def site_pubsub() -> FilePubSub | RedisPubSub:
    return (
        RedisPubSub(settings.REDIS_URL) if settings.REDIS_URL else FilePubSub(settings.DATA_DIR / "live-bell")
    )
