"""Django's SQLite backend, with a queue for the write lock.

SQLite's own waiters poll, the longest-waiting least often, so under load a request can starve.
"""

import fcntl
import time
from pathlib import Path

from django.db import OperationalError
from django.db.backends.sqlite3 import base, features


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
            if time.monotonic() > give_up_at:
                raise OperationalError("database is locked")
            return super().set_autocommit(False, True)
