"""Runs a statement with one call into libpq, and has the server plan it once if it is used again.

psycopg's cursors take longer, let other threads in at every step, and forget their plans at each rollback.
"""

from collections import OrderedDict
from collections.abc import Sequence
from decimal import Decimal
from itertools import count
from typing import Any

from psycopg import Connection, Cursor, adapters, errors, pq
from psycopg.adapt import PyFormat, Transformer

MOST_REMEMBERED = 100
# The server has lost the statement, or a migration has changed the type of a column that it returns.
STALE = (errors.InvalidSqlStatementName, errors.FeatureNotSupported)
NO_ROWS = (pq.ExecStatus.COMMAND_OK, pq.ExecStatus.EMPTY_QUERY)
# Written bare, 1.5 would be a numeric and Decimal(1) an integer.
NUMBER_CASTS = {float: b"CAST(%s AS float8)", Decimal: b"CAST(%s AS numeric)"}

Shape = tuple[str, tuple[int, ...]]  # a statement, and the types of its values


class Statements:
    """Those of one connection. To Django it is a cursor, so its query log and wrappers see them."""

    def __init__(self, connection: Connection[Any], prepare: bool) -> None:
        self.pgconn = connection.pgconn
        self.prepare = prepare
        self.adapter = Transformer(_with_quick_times(connection))
        self.names: OrderedDict[Shape, bytes | None] = OrderedDict()  # None: seen once
        self.numbers = count()
        self.held: list[bytes] = []  # to be sent with the next statement
        self.holding = False

    def execute(self, statement: str, values: Sequence[Any] = ()) -> list[tuple[Any, ...]]:
        """`statement` has %s for each value."""
        dumped: Any = self.adapter.dump_sequence(values, [PyFormat.AUTO] * len(values))
        types, formats = self.adapter.types or (), self.adapter.formats
        name = self._name_of((statement, types)) if values and self.prepare else None
        if self.holding or self.held or not values:
            self.held.append(self._spelt_out(name, statement, values))
            return [] if self.holding else self.send_held()
        if name:
            return self._rows(self.pgconn.exec_prepared(name, dumped, formats))
        return self._rows(self.pgconn.exec_params(_numbered(statement, len(values)), dumped, types, formats))

    def send_held(self) -> list[tuple[Any, ...]]:
        """Returns the rows of the last. An error in one stops those after it."""
        held, self.held = self.held, []
        return self._rows(self.pgconn.exec_(b"\n;".join(held)))

    def _spelt_out(self, name: bytes | None, statement: str, values: Sequence[Any]) -> bytes:
        """Statements can share a message only with their values quoted, as the ORM's always are."""
        quoted = tuple(map(self._quoted, values))
        return b"EXECUTE %s(%s)" % (name, b", ".join(quoted)) if name else statement.encode() % quoted

    def _quoted(self, value: object) -> bytes:
        if value is None:
            return b"NULL"
        return NUMBER_CASTS.get(type(value), b"%s") % self.adapter.as_literal(value)

    def _name_of(self, shape: Shape) -> bytes | None:
        if shape not in self.names:
            if len(self.names) >= MOST_REMEMBERED and (oldest := self.names.popitem(last=False)[1]):
                self._rows(self.pgconn.exec_(b"DEALLOCATE " + oldest))
            self.names[shape] = None
            return None
        self.names.move_to_end(shape)
        if not (name := self.names[shape]):
            statement, types = shape
            name = b"cardgame_%d" % next(self.numbers)
            self._rows(self.pgconn.prepare(name, _numbered(statement, len(types)), types))
            self.names[shape] = name
        return name

    def _rows(self, result: pq.abc.PGresult) -> list[tuple[Any, ...]]:
        if result.status == pq.ExecStatus.TUPLES_OK:
            self.adapter.set_pgresult(result)
            rows = self.adapter.load_rows(0, result.ntuples, tuple)
            self.adapter.set_pgresult(None)
            return rows
        if result.status in NO_ROWS:
            return []
        if self.pgconn.status == pq.ConnStatus.BAD:  # libpq's own errors have no code to tell them by
            raise errors.OperationalError(result.get_error_message())
        error = errors.error_from_result(result)
        if isinstance(error, STALE):
            self.names.clear()
        raise error


def _with_quick_times(connection: Connection[Any]) -> Cursor[Any]:
    """psycopg's reader of times is compiled, and Django's is not. Both give the connection's time zone."""
    context = connection.cursor()
    oid = adapters.types["timestamptz"].oid
    if loader := adapters.get_loader(oid, pq.Format.TEXT):
        context.adapters.register_loader(oid, loader)
    return context


def _numbered(statement: str, values: int) -> bytes:
    return (statement % tuple(f"${number}" for number in range(1, values + 1))).encode()
