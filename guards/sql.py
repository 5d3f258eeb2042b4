"""Plain SQL for the few statements on the hot path. Each runs unchanged on SQLite and PostgreSQL.

Building a query in the ORM takes longer than PostgreSQL takes to run it.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from functools import cache, lru_cache
from typing import Any, TypeVar

from django.db import connection, connections, models
from django.db.models.base import ModelState
from django.utils import timezone

from guards.exact_json import encode

Row = TypeVar("Row", bound=models.Model)

MOST_VALUES = 32_000  # that SQLite takes in one statement


def run(statement: str, values: Sequence[Any] = ()) -> list[tuple[Any, ...]]:
    database: Any = connections["default"]
    # One with no values gains nothing from a kept plan, and may be an audit's, which Ctrl-C must interrupt.
    if values and database.vendor == "postgresql":
        rows: list[tuple[Any, ...]] = database.run_bound(statement, values)
        return rows
    with database.cursor() as cursor:
        cursor.execute(statement, values)
        return list(cursor.fetchall()) if cursor.description else []


@contextmanager
def held_back() -> Iterator[None]:
    """Saves a round trip for each write inside, whose rows nobody may read.

    On PostgreSQL, in a transaction's outermost block, they are sent with its next statement or its commit,
    which raises their errors.
    """
    database: Any = connections["default"]
    before, database.holding_back = getattr(database, "holding_back", False), True
    try:
        yield
    finally:
        database.holding_back = before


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
    table, columns, readers = _writing(type(rows[0]))
    values = [
        [adapt(row[name]) if adapt else row[name] for name, adapt in readers] for row in map(vars, rows)
    ]
    # Ids rise in the order of the rows, though SQLite may return them in any.
    for row, (pk,) in zip(rows, sorted(insert(table, columns, values, "RETURNING id")), strict=True):
        row.pk, row._state.adding = pk, False


@cache
def _writing(model: type[models.Model]) -> tuple[str, str, list[tuple[str, Any]]]:
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    adapters: dict[str, Callable[[Any], Any]] = {
        "JSONField": lambda value: encode(value).decode(),
        "DateTimeField": as_stored,
    }
    readers = [(field.attname, adapters.get(field.get_internal_type())) for field in fields]
    return model._meta.db_table, ", ".join(f'"{field.column}"' for field in fields), readers


def build(model: type[Row], /, **columns: Any) -> Row:
    """A row made as unpickling makes it, at a fraction of the constructor's cost. Give every column."""
    row = model.__new__(model)
    vars(row).update(columns, _state=ModelState())
    return row


def fetch_one(model: type[Row], where: str, values: Sequence[Any], lock: bool = False) -> Row | None:
    """The one row that matches, as the ORM would have built it."""
    if lock and connections["default"].features.has_select_for_update:
        where += " FOR NO KEY UPDATE"
    return next(fetch_all(model, where, values), None)


def fetch_all(model: type[Row], where: str, values: Sequence[Any]) -> Iterator[Row]:
    select, names, converters = _reading(model)
    database = connections["default"] if converters else None
    for found in run(f"{select} WHERE {where}", values):
        row = list(found)
        for index, convert, column in converters:
            row[index] = convert(row[index], column, database)
        made = build(model, **dict(zip(names, row, strict=True)))
        made._state.adding, made._state.db = False, "default"
        yield made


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


def keys(texts: Iterable[str]) -> str:
    """A value for `SELECT key FROM json_each(%s)`: one prepared statement then takes any number of them."""
    return encode(dict.fromkeys(texts)).decode()


def now() -> Any:
    return as_stored(timezone.now())


@lru_cache(maxsize=1)  # the rows of one insert share a moment
def as_stored(moment: datetime) -> Any:
    return connections["default"].ops.adapt_datetimefield_value(moment)
