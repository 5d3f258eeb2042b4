"""Django's SQLite backend, with a queue for the write lock.

SQLite's own waiters poll, the longest-waiting least often, so under load a request can starve. They also hold
their connection's mutex, so a writer whose garbage collector frees one of their cursors would wait for them.
"""

import fcntl
import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from django.db import OperationalError
from django.db.backends.sqlite3 import base, features

POLL_SECONDS = 0.003  # left alone, SQLite soon sleeps 25 ms between tries, while the lock lies free
WRITE = re.compile(r"\s*(INSERT|UPDATE|DELETE|REPLACE)\b", re.IGNORECASE)


class DatabaseFeatures(features.DatabaseFeatures):
    max_query_params = 32_766  # since SQLite 3.32; Django assumes 999, and splits bulk writes to fit


class DatabaseWrapper(base.DatabaseWrapper):
    features_class = DatabaseFeatures

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.execute_wrappers.append(self._queue_lone_write)

    def set_autocommit(
        self, autocommit: bool, force_begin_transaction_with_broken_autocommit: bool = False
    ) -> None:
        """Wait for our turn if this call begins a transaction, as it does for `atomic`."""
        if autocommit or not force_begin_transaction_with_broken_autocommit:
            super().set_autocommit(autocommit, force_begin_transaction_with_broken_autocommit)
        else:
            self._in_turn(partial(super().set_autocommit, False, True))

    def _queue_lone_write(
        self, execute: Callable[..., Any], statement: str, values: Any, many: bool, context: Any
    ) -> Any:
        """Wait for our turn if this statement writes outside a transaction. This is an execute wrapper."""
        run = partial(execute, statement, values, many, context)
        return self._in_turn(run) if self.autocommit and not many and WRITE.match(statement) else run()

    def _in_turn(self, take_lock: Callable[[], Any]) -> Any:
        give_up_at = time.monotonic() + self.settings_dict["OPTIONS"]["timeout"]
        # Only the first in the queue polls. The kernel keeps the rest, and frees a killed one's place.
        with Path(f"{self.settings_dict['NAME']}-queue").open("ab") as queue:
            fcntl.flock(queue, fcntl.LOCK_EX)
            with self._waiting_at_most(POLL_SECONDS):
                while time.monotonic() < give_up_at:
                    try:
                        return take_lock()
                    except OperationalError as error:
                        if "database is locked" not in str(error):
                            raise
        raise OperationalError("database is locked")

    @contextmanager
    def _waiting_at_most(self, seconds: float) -> Iterator[None]:
        self.ensure_connection()
        self.connection.execute(f"PRAGMA busy_timeout = {1000 * seconds:.0f}")
        try:
            yield
        finally:
            self.connection.execute(
                f"PRAGMA busy_timeout = {1000 * self.settings_dict['OPTIONS']['timeout']:.0f}"
            )
