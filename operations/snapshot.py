from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import connection, transaction
from django.db.models import QuerySet

ROWS_AT_ONCE = 2000


@contextmanager
def snapshot() -> Iterator[None]:
    """Let every read inside see the database as it was at one moment, without holding up any writer."""
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield
    else:
        with connection.cursor() as cursor:
            cursor.execute("BEGIN DEFERRED")  # `atomic` would take SQLite's one write lock
            try:
                yield
            finally:
                connection.rollback()


def every_row(rows: QuerySet[Any], *columns: str) -> Iterator[tuple[Any, ...]]:
    """Yield these columns of each row, in order of id and a slice at a time, without a server-side cursor."""
    ordered = rows.order_by("pk").values_list("pk", *columns)
    batch = list(ordered[:ROWS_AT_ONCE])
    while batch:
        yield from (row[1:] for row in batch)
        batch = list(ordered.filter(pk__gt=batch[-1][0])[:ROWS_AT_ONCE]) if len(batch) == ROWS_AT_ONCE else []
