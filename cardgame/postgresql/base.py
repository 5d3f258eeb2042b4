"""Django's PostgreSQL backend, with bounded lock waits, quick recovery, and prepared statements."""

import select
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from django.db.backends.postgresql import base, operations
from psycopg import RawCursor


class DatabaseOperations(operations.DatabaseOperations):
    def last_executed_query(self, cursor: Any, sql: Any, params: Any) -> Any:
        return super().last_executed_query(cursor, sql, params) or sql  # psycopg keeps none that was prepared


class DatabaseWrapper(base.DatabaseWrapper):
    ops_class = DatabaseOperations
    pool: Any

    def _configure_connection(self, connection: Any) -> bool:
        super()._configure_connection(connection)  # type: ignore[misc]
        # A statement, because PgBouncer refuses start-up options.
        connection.execute("SET lock_timeout = '10s'")
        # A pooler makes up the process id that it announces, and may lose a prepared statement.
        [(process,)] = connection.execute("SELECT pg_backend_pid()")
        connection.prepare_threshold = 3 if process == connection.info.backend_pid else None
        return True

    def run_bound(self, statement: str, values: Sequence[Any]) -> list[tuple[Any, ...]]:
        """For guards.sql. The server binds the values, so it can plan a repeated statement once."""
        self.ensure_connection()
        with self.wrap_database_errors, RawCursor(self.connection) as cursor:
            numbered = statement % _placeholders(len(values))
            self._prepare_cursor(cursor).execute(numbered, values)  # type: ignore[attr-defined]
            return [] if cursor.rownumber is None else cursor.fetchall()

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        while True:
            connection = super().get_new_connection(conn_params)
            if not self.pool or not _hung_up(connection):
                return connection
            connection.close()
            self.pool.putconn(connection)


@lru_cache(maxsize=64)
def _placeholders(count: int) -> tuple[str, ...]:
    return tuple(f"${number}" for number in range(1, count + 1))


def _hung_up(connection: Any) -> bool:
    """An idle connection has something to read only if the server said goodbye. Costs no round trip."""
    watcher = select.poll()
    watcher.register(connection, select.POLLIN)
    return bool(watcher.poll(0))
