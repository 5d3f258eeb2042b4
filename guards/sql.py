"""Plain SQL for the few statements on the hot path. Each runs unchanged on SQLite and PostgreSQL.

Building a query in the ORM takes longer than PostgreSQL takes to run it.
"""

from collections.abc import Sequence
from typing import Any

from django.db import connection
from django.utils import timezone


def run(statement: str, values: Sequence[Any] = ()) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(statement, values)
        return cursor.fetchall() if cursor.description else []


def insert(table: str, columns: str, rows: Sequence[Sequence[Any]], tail: str = "") -> list[tuple[Any, ...]]:
    """One INSERT of all the rows; `tail` may hold ON CONFLICT and RETURNING."""
    if not rows:
        return []
    tuples = ", ".join([f"({slots(rows[0])})"] * len(rows))
    return run(f"INSERT INTO {table} ({columns}) VALUES {tuples} {tail}", [v for row in rows for v in row])


def slots(values: Sequence[Any]) -> str:
    return ", ".join(["%s"] * len(values))


def now() -> Any:
    return connection.ops.adapt_datetimefield_value(timezone.now())
