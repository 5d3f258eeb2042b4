"""Django's PostgreSQL backend, with a bound on lock waits and a quick recovery after a restart."""

import select
from typing import Any

from django.db.backends.postgresql import base


class DatabaseWrapper(base.DatabaseWrapper):
    def _configure_connection(self, connection: Any) -> bool:
        super()._configure_connection(connection)  # type: ignore[misc]
        # A statement, because PgBouncer refuses start-up options.
        connection.execute("SET lock_timeout = '10s'")
        return True

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        while True:
            connection = super().get_new_connection(conn_params)
            if not self.pool or not _hung_up(connection):
                return connection
            connection.close()
            self.pool.putconn(connection)


def _hung_up(connection: Any) -> bool:
    """An idle connection has something to read only if the server said goodbye. Costs no round trip."""
    watcher = select.poll()
    watcher.register(connection, select.POLLIN)
    return bool(watcher.poll(0))
