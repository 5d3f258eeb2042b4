"""Plain SQL for the few statements on the hot path. Each runs unchanged on SQLite and PostgreSQL.

Building a query in the ORM takes longer than PostgreSQL takes to run it.
"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, TypeVar

from django.db import connection, connections, models
from django.utils import timezone

from guards.exact_json import encode

Row = TypeVar("Row", bound=models.Model)

MOST_VALUES = 32_000  # that SQLite takes in one statement


def run(statement: str, values: Sequence[Any] = ()) -> list[tuple[Any, ...]]:
    database: Any = connections["default"]
    if database.vendor == "postgresql":
        return list(database.run_bound(statement, values))
    with database.cursor() as cursor:
        return list(cursor.execute(statement, values).fetchall())


def insert(table: str, columns: str, rows: Sequence[Sequence[Any]], tail: str = "") -> list[tuple[Any, ...]]:
    """Inserts the rows in as few statements as it can; `tail` may hold ON CONFLICT and RETURNING."""
    returned = []
    step = MOST_VALUES // (columns.count(",") + 1)
    for start in range(0, len(rows), step):
        batch = rows[start : start + step]
        tuples = ", ".join([f"({slots(batch[0])})"] * len(batch))
        values = [value for row in batch for value in row]
        returned += run(f"INSERT INTO {table} ({columns}) VALUES {tuples} {tail}", values)
    return returned


def insert_models(rows: Sequence[models.Model]) -> None:
    """Like `bulk_create`, for fields that hold numbers, text, JSON and datetimes. Gives each row its id."""
    if not rows:
        return
    meta = rows[0]._meta
    fields = [field for field in meta.concrete_fields if not field.primary_key]
    adapters: dict[str, Callable[[Any], Any]] = {
        "JSONField": lambda value: encode(value).decode(),
        "DateTimeField": connection.ops.adapt_datetimefield_value,
    }
    readers = [(field.attname, adapters.get(field.get_internal_type())) for field in fields]
    values = [
        [adapt(vars(row)[name]) if adapt else vars(row)[name] for name, adapt in readers] for row in rows
    ]
    ids = insert(meta.db_table, ", ".join(f'"{field.column}"' for field in fields), values, "RETURNING id")
    # Ids rise in the order of the rows, though SQLite may return them in any.
    for row, (pk,) in zip(rows, sorted(ids), strict=True):
        row.pk, row._state.adding = pk, False


def fetch_one(model: type[Row], where: str, values: Sequence[Any], lock: bool = False) -> Row | None:
    """The one row that matches, as the ORM would have built it."""
    select, names, converters = _reading(model)
    database = connections["default"]
    if lock and database.features.has_select_for_update:
        where += " FOR NO KEY UPDATE"
    for found in run(f"{select} WHERE {where}", values):
        row = list(found)
        for index, convert, column in converters:
            row[index] = convert(row[index], column, database)
        return model.from_db("default", names, row)
    return None


@cache
def _reading(model: type[models.Model]) -> tuple[str, list[str], list[tuple[int, Any, Any]]]:
    table, fields = model._meta.db_table, model._meta.concrete_fields
    columns = [field.get_col(table) for field in fields]
    converters = [
        (index, convert, column)
        for index, column in enumerate(columns)
        for convert in connection.ops.get_db_converters(column) + column.get_db_converters(connection)
    ]
    listed = ", ".join(f'"{field.column}"' for field in fields)
    return f"SELECT {listed} FROM {table}", [field.attname for field in fields], converters


def slots(values: Sequence[Any]) -> str:
    return ", ".join(["%s"] * len(values))


def now() -> Any:
    return connection.ops.adapt_datetimefield_value(timezone.now())
