"""Django's PostgreSQL backend, with bounded lock waits and quick recovery from a restart."""

import select
from typing import Any
from weakref import WeakSet

from django.db.backends.postgresql import base

_configured: WeakSet[Any] = WeakSet()


class DatabaseWrapper(base.DatabaseWrapper):
    pool: Any

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        while True:
            connection = super().get_new_connection(conn_params)
            if not self.pool or not _hung_up(connection):
                break
            connection.close()
            self.pool.putconn(connection)
        if connection not in _configured:
            # A statement, because PgBouncer refuses start-up options.
            connection.execute("SET lock_timeout = '10s'")
            connection.commit()
            _configured.add(connection)
        return connection


def _hung_up(connection: Any) -> bool:
    """Tell whether the server has closed an idle connection, without a round trip."""
    watcher = select.poll()
    watcher.register(connection, select.POLLIN)
    return bool(watcher.poll(0))
