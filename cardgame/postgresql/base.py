"""Django's PostgreSQL backend, with bounded lock waits, quick recovery, and prepared statements."""

import select
from collections.abc import Sequence
from typing import Any

from django.db.backends.postgresql import base, operations
from django.db.backends.utils import debug_transaction  # type: ignore[attr-defined]
from django.db.transaction import TransactionManagementError
from psycopg import pq

from cardgame.postgresql.prepared import Statements


class DatabaseOperations(operations.DatabaseOperations):
    def last_executed_query(self, cursor: Any, sql: Any, params: Any) -> Any:
        return sql if isinstance(cursor, Statements) else super().last_executed_query(cursor, sql, params)


class DatabaseWrapper(base.DatabaseWrapper):
    ops_class = DatabaseOperations
    pool: Any
    holding_back = False  # see guards.sql.held_back

    def _configure_connection(self, connection: Any) -> bool:
        super()._configure_connection(connection)  # type: ignore[misc]
        # A statement, because PgBouncer refuses start-up options.
        connection.execute("SET lock_timeout = '10s'")
        # A pooler makes up the process id that it announces, and may lose a prepared statement.
        [(process,)] = connection.execute("SELECT pg_backend_pid()")
        connection.statements = Statements(connection, prepare=process == connection.info.backend_pid)
        return True

    def run_bound(self, statement: str, values: Sequence[Any]) -> list[tuple[Any, ...]]:
        """For guards.sql. The server binds the values, so it can plan a repeated statement once."""
        if self.connection is None:
            self.ensure_connection()
        statements = self.connection.statements
        # Only in the outermost block: a caller's own would meet their errors where it does not expect them.
        outermost = self.in_atomic_block and self.commit_on_exit and not self.savepoint_ids
        statements.holding = self.holding_back and outermost
        if not self.autocommit and not self._has_begun():
            level = self.connection.isolation_level
            statements.held.append(
                b"BEGIN ISOLATION LEVEL " + level.name.replace("_", " ").encode() if level else b"BEGIN"
            )
        return self._prepare_cursor(statements).execute(statement, values)  # type: ignore[attr-defined,no-any-return]

    def _has_begun(self) -> bool:
        """psycopg begins a transaction with its own first statement, and does not see those of run_bound."""
        idle = self.connection.pgconn.transaction_status == pq.TransactionStatus.IDLE
        return not idle or bool(self.connection.statements.held)

    def create_cursor(self, name: str | None = None) -> Any:
        """The ORM's next statement, or a savepoint, must come after what is held back."""
        if self._held():
            self.connection.statements.send_held()
        return super().create_cursor(name)

    def _commit(self) -> None:
        if self.connection is None or not self._has_begun():
            return super()._commit()  # type: ignore[misc,no-any-return]
        if self.connection.pgconn.transaction_status == pq.TransactionStatus.INERROR:
            # PostgreSQL would roll back, and say nothing.
            raise TransactionManagementError("A statement failed, so this transaction cannot be committed.")
        with debug_transaction(self, "COMMIT"), self.wrap_database_errors:
            self._held().append(b"COMMIT")
            self.connection.statements.send_held()
        return None

    def _rollback(self) -> None:
        self._held().clear()
        super()._rollback()  # type: ignore[misc]

    def _close(self) -> None:
        self._held().clear()
        super()._close()  # type: ignore[misc]

    def _held(self) -> list[bytes]:
        return self.connection.statements.held if hasattr(self.connection, "statements") else []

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
