"""Django's PostgreSQL backend, with bounded lock waits and quick recovery from a restart or a freeze."""

import os
import select
import threading
from collections.abc import Sequence
from typing import Any

import psycopg
from django.db.backends.postgresql import base, operations

from cardgame.postgresql.watchdog import Watchdog

DatabaseOperations = operations.DatabaseOperations  # a released name
_watchdogs: dict[tuple[int, str], Watchdog] = {}  # by process too, since a fork copies no thread
_lock = threading.Lock()


class DatabaseWrapper(base.DatabaseWrapper):
    pool: Any
    holding_back = False  # a released name; no write is held back

    def run_bound(self, statement: str, values: Sequence[Any]) -> list[tuple[Any, ...]]:
        """Run one statement and return its rows. A released name; use a cursor."""
        with self.cursor() as cursor:
            cursor.execute(statement, values)
            return list(cursor.fetchall()) if cursor.description else []

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        while True:
            connection = super().get_new_connection(conn_params)
            if not self.pool or not _hung_up(connection):
                break
            self._discard(connection)
        with _lock:
            if (key := (os.getpid(), self.alias)) not in _watchdogs:
                _watchdogs[key] = Watchdog(conn_params)
        if connection not in _watchdogs[key].connections:
            _watchdogs[key].watch(connection)
            try:
                # A statement, because PgBouncer refuses start-up options.
                connection.execute("SET lock_timeout = '10s'")
                connection.commit()
            except psycopg.Error:
                self._discard(connection)
                raise
        return connection

    def _discard(self, connection: Any) -> None:
        connection.close()
        if self.pool:
            self.pool.putconn(connection)


def _hung_up(connection: Any) -> bool:
    """Tell whether the server has closed an idle connection, without a round trip."""
    watcher = select.poll()
    watcher.register(connection, select.POLLIN)
    return bool(watcher.poll(0))
