"""Plain SQL through Django's cursor, for what the ORM cannot say. It runs on SQLite and PostgreSQL alike."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import nullcontext
from datetime import datetime
from typing import Any, TypeVar
from uuid import UUID

from django.db import connection, models
from django.utils import timezone

from guards.exact_json import dumps

Row = TypeVar("Row", bound=models.Model)

MOST_VALUES = 32_000  # that SQLite takes in one statement


def run(statement: str, values: Sequence[Any] = ()) -> list[tuple[Any, ...]]:
    """Run one statement and return its rows."""
    with connection.cursor() as cursor:
        cursor.execute(statement, values)
        return list(cursor.fetchall()) if cursor.description else []


def insert(table: str, columns: str, rows: Sequence[Sequence[Any]], tail: str = "") -> list[tuple[Any, ...]]:
    """Insert the rows in as few statements as possible. `tail` may hold ON CONFLICT and RETURNING."""
    return run_with_rows(f"INSERT INTO {table} ({columns}) VALUES {{rows}} {tail}", rows)


def run_with_rows(statement: str, rows: Sequence[Sequence[Any]]) -> list[tuple[Any, ...]]:
    """Run a statement in which `{rows}` stands for a list of VALUES, in batches that SQLite takes."""
    returned = []
    step = MOST_VALUES // len(rows[0]) if rows else 1
    for start in range(0, len(rows), step):
        batch = rows[start : start + step]
        tuples = ", ".join([f"({slots(batch[0])})"] * len(batch))
        returned += run(statement.replace("{rows}", tuples), [value for row in batch for value in row])
    return returned


def slots(values: Sequence[Any]) -> str:
    return ", ".join(["%s"] * len(values))


def now() -> Any:
    return as_stored(timezone.now())


def as_stored(moment: datetime) -> Any:
    return connection.ops.adapt_datetimefield_value(moment)


# The rest was released, and now forwards to the ORM. New code calls the ORM itself.

held_back = nullcontext


def insert_models(rows: Sequence[models.Model]) -> None:
    if rows:
        type(rows[0])._base_manager.bulk_create(rows)


def build(model: type[Row], /, **columns: Any) -> Row:
    return model(**columns)


def fetch_all(model: type[Row], where: str, values: Sequence[Any]) -> Iterator[Row]:
    return iter(model._base_manager.raw(f"SELECT * FROM {model._meta.db_table} WHERE {where}", values))


def fetch_one(model: type[Row], where: str, values: Sequence[Any], lock: bool = False) -> Row | None:
    locking = " FOR NO KEY UPDATE" if lock and connection.features.has_select_for_update else ""
    return next(fetch_all(model, where + locking, values), None)


def fetch_related(
    model: type[Row], relations: Sequence[str], where: str, values: Sequence[Any]
) -> Row | None:
    return model._base_manager.select_related(*relations).extra(where=[where], params=values).first()


def keys(texts: Iterable[str]) -> str:
    return dumps(dict.fromkeys(texts))


def as_key(key: UUID | str) -> str:
    return UUID(str(key)).hex
