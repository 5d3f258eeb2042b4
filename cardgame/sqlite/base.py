"""Django's SQLite backend, with a queue for the write lock.

SQLite's own waiters poll, the longest-waiting least often, so under load a request can starve.
"""

import fcntl
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.db import OperationalError
from django.db.backends.sqlite3 import base, features

POLL_SECONDS = 0.003  # left alone, SQLite soon sleeps 25 ms between tries, while the lock lies free


class DatabaseFeatures(features.DatabaseFeatures):
    max_query_params = 32_766  # since SQLite 3.32; Django assumes 999, and splits bulk writes to fit


class DatabaseWrapper(base.DatabaseWrapper):
    features_class = DatabaseFeatures

    def set_autocommit(
        self, autocommit: bool, force_begin_transaction_with_broken_autocommit: bool = False
    ) -> None:
        """Wait for our turn if this call begins a transaction, as it does for `atomic`."""
        if autocommit or not force_begin_transaction_with_broken_autocommit:
            return super().set_autocommit(autocommit, force_begin_transaction_with_broken_autocommit)
        give_up_at = time.monotonic() + self.settings_dict["OPTIONS"]["timeout"]
        # Only the first in the queue polls. The kernel keeps the rest, and frees a killed one's place.
        with Path(f"{self.settings_dict['NAME']}-queue").open("ab") as queue:
            fcntl.flock(queue, fcntl.LOCK_EX)
            with self._waiting_at_most(POLL_SECONDS):
                while time.monotonic() < give_up_at:
                    try:
                        return super().set_autocommit(False, True)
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
