"""Where rate limits are counted, so that every web process sees the same figures."""

import logging
import sqlite3
import threading
import time
from functools import cache
from pathlib import Path
from typing import Any

import redis
from django.conf import settings
from limits import RateLimitItem, storage
from limits.storage import Storage
from limits.strategies import FixedWindowRateLimiter
from redis.backoff import NoBackoff
from redis.retry import Retry

log = logging.getLogger(__name__)
REDIS_WAIT_SECONDS = 0.5
REST_SECONDS = 5  # after a failure, no request waits for that storage for this long


class FileStorage(Storage):
    """Counters in a SQLite file of their own, so counting never waits for the site's write lock."""

    STORAGE_SCHEME = None
    PRUNE_SECONDS = 60

    def __init__(self, path: Path) -> None:
        super().__init__()
        self.path = path
        self.lock = threading.Lock()
        self.connection: sqlite3.Connection | None = None
        self.pruned_at = 0.0

    @property
    def base_exceptions(self) -> type[Exception]:
        return sqlite3.Error

    def run(self, statement: str, **values: Any) -> list[Any]:
        with self.lock:
            if self.connection is None:
                connection = sqlite3.connect(self.path, 2, isolation_level=None, check_same_thread=False)
                connection.executescript(
                    "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL;"
                    "CREATE TABLE IF NOT EXISTS counter (key TEXT PRIMARY KEY, hits, ends) WITHOUT ROWID"
                )
                self.connection = connection
            return self.connection.execute(statement, {"now": time.time(), **values}).fetchall()

    def incr(self, key: str, expiry: int, amount: int = 1) -> int:
        if time.time() - self.pruned_at > self.PRUNE_SECONDS:
            self.pruned_at = time.time()
            self.run("DELETE FROM counter WHERE ends <= :now")
        [(hits,)] = self.run(
            "INSERT INTO counter VALUES (:key, :amount, :now + :expiry) ON CONFLICT (key) DO UPDATE SET"
            " hits = IIF(ends > :now, hits, 0) + :amount, ends = IIF(ends > :now, ends, excluded.ends)"
            " RETURNING hits",
            key=key,
            amount=amount,
            expiry=expiry,
        )
        return int(hits)

    def get(self, key: str) -> int:
        return int(self._window(key)[0])

    def get_expiry(self, key: str) -> float:
        return float(self._window(key)[1])

    def _window(self, key: str) -> Any:
        rows = self.run("SELECT hits, ends FROM counter WHERE key = :key AND ends > :now", key=key)
        return rows[0] if rows else (0, time.time())

    def clear(self, key: str) -> None:
        self.run("DELETE FROM counter WHERE key = :key", key=key)

    def reset(self) -> None:
        self.run("DELETE FROM counter")

    def check(self) -> bool:
        return bool(self.run("SELECT 1"))


class RedisStorage(storage.RedisStorage):
    """Counters in Redis, which give up quickly when it is away."""

    STORAGE_SCHEME = []

    def __init__(self, url: str) -> None:
        options: dict[str, Any] = {
            "socket_timeout": REDIS_WAIT_SECONDS,
            "socket_connect_timeout": REDIS_WAIT_SECONDS,
            # One retry at once, for a connection that a restart of Redis has closed.
            "retry": Retry(NoBackoff(), 1, supported_errors=(redis.ConnectionError,)),
        }
        super().__init__(url, key_prefix="cardgame:rates", **options)


class Counters:
    """Counts in Redis if there is one. While it is away, each machine counts in its own file."""

    def __init__(self, redis_url: str, folder: Path) -> None:
        storages: list[Storage] = [FileStorage(folder / "rates.sqlite3")]
        if redis_url:
            storages.insert(0, RedisStorage(redis_url))
        self.limiters = [FixedWindowRateLimiter(each) for each in storages]
        self.rests_until = dict.fromkeys(self.limiters, float("-inf"))

    def count(self, rate: RateLimitItem, *key: str, cost: int = 1) -> float | None:
        """Count `cost` hits. Return None if it is within the rate, else the seconds until it will be."""
        for limiter in self._working():
            try:
                if limiter.hit(rate, *key, cost=cost):
                    return None
                return limiter.get_window_stats(rate, *key).reset_time - time.time()
            except (redis.RedisError, sqlite3.Error) as error:
                self._rest(limiter, error)
        return None

    def clear(self, rate: RateLimitItem, *key: str) -> None:
        for limiter in self._working():
            try:
                return limiter.clear(rate, *key)
            except (redis.RedisError, sqlite3.Error) as error:
                self._rest(limiter, error)
        return None

    def _working(self) -> list[FixedWindowRateLimiter]:
        return [limiter for limiter in self.limiters if self.rests_until[limiter] <= time.monotonic()]

    def _rest(self, limiter: FixedWindowRateLimiter, error: Exception) -> None:
        self.rests_until[limiter] = time.monotonic() + REST_SECONDS
        log.warning("Rate limits cannot be counted in %s: %s", type(limiter.storage).__name__, error)


@cache
def site_counters() -> Counters:
    return Counters(settings.REDIS_URL, settings.DATA_DIR)
