"""Plain SQL for the few statements on the hot path. Each runs unchanged on SQLite and PostgreSQL.

Building a query in the ORM takes longer than PostgreSQL takes to run it.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from functools import cache, lru_cache
from itertools import islice, starmap
from operator import itemgetter
from typing import Any, TypeVar
from uuid import UUID

from django.db import connection, connections, models
from django.db.models.base import ModelState
from django.utils import timezone

from guards.exact_json import encode

Row = TypeVar("Row", bound=models.Model)

MOST_VALUES = 32_000  # that SQLite takes in one statement
MOST_JSON_BYTES = 16 * 1024 * 1024  # PostgreSQL's jsonb holds 256 MB, and is larger than its text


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
    writer = _writer(type(rows[0]))
    ids = writer.insert([writer.cells_of(vars(row)) for row in rows])
    # Ids rise in the order of the rows, though SQLite may return them in any.
    for row, (pk,) in zip(rows, sorted(ids), strict=True):
        row.pk, row._state.adding = pk, False


class _Writer:
    def __init__(self, model: type[models.Model]) -> None:
        fields = [field for field in model._meta.concrete_fields if not field.primary_key]
        adapters: dict[str, Callable[[Any], Any]] = {
            "JSONField": lambda value: encode(value).decode(),
            "DateTimeField": as_stored,
        }
        self.table = model._meta.db_table
        self.columns = ", ".join(f'"{field.column}"' for field in fields)
        self.cells_of = itemgetter(*(field.attname for field in fields))
        self.adapters = [adapters.get(field.get_internal_type()) for field in fields]
        self.from_json = connection.vendor == "postgresql" and (
            f"INSERT INTO {self.table} ({self.columns})"
            f" SELECT {', '.join(starmap(_cell_from_json, enumerate(fields)))}"
            " FROM jsonb_array_elements(%s) cells RETURNING id"
        )

    def insert(self, rows: list[Sequence[Any]]) -> list[tuple[Any, ...]]:
        # One value is quicker to send than a thousand, and one plan serves any number of rows.
        if self.from_json and len(document := encode(rows)) <= MOST_JSON_BYTES:
            return run(self.from_json, [document.decode()])
        values = [
            [adapt(cell) if adapt else cell for adapt, cell in zip(self.adapters, row, strict=True)]
            for row in rows
        ]
        return insert(self.table, self.columns, values, "RETURNING id")


_writer = cache(_Writer)


def _cell_from_json(place: int, field: Any) -> str:
    if isinstance(field, models.JSONField):
        return f"cells -> {place}"
    if isinstance(field, models.CharField):  # a cast would cut a long text short, where the column refuses it
        return f"cells ->> {place}"
    return f"CAST(cells ->> {place} AS {field.db_type(connection)})"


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
    reader = _reader(model)
    return map(reader.row_of, run(f"SELECT {reader.columns} FROM {reader.table} WHERE {where}", values))


def fetch_related(
    model: type[Row], relations: Sequence[str], where: str, values: Sequence[Any]
) -> Row | None:
    """`fetch_one` with `select_related`, for foreign keys to different models."""
    own = _reader(model)
    fields: list[Any] = [model._meta.get_field(name) for name in relations]
    others = [_reader(field.related_model) for field in fields]
    joins = [
        f"LEFT JOIN {other.table} ON {other.table}.id = {own.table}.{field.column}"
        for field, other in zip(fields, others, strict=True)
    ]
    columns = ", ".join(reader.columns for reader in (own, *others))
    if not (found := run(f"SELECT {columns} FROM {own.table} {' '.join(joins)} WHERE {where}", values)):
        return None
    cells = iter(found[0])
    row: Row = own.row_of(islice(cells, len(own.names)))
    for field, other in zip(fields, others, strict=True):
        its_cells = list(islice(cells, len(other.names)))
        field.set_cached_value(row, other.row_of(its_cells) if getattr(row, field.attname) else None)
    return row


class _Reader:
    def __init__(self, model: type[models.Model]) -> None:
        self.model, self.table = model, model._meta.db_table
        fields = model._meta.concrete_fields
        self.names = [field.attname for field in fields]
        self.columns = ", ".join(f'{self.table}."{field.column}"' for field in fields)
        self.converters = [
            (field.attname, convert, column)
            for field in fields
            for column in [field.get_col(self.table)]
            for convert in connection.ops.get_db_converters(column) + column.get_db_converters(connection)
        ]

    def row_of(self, cells: Iterable[Any]) -> Any:
        values = dict(zip(self.names, cells, strict=True))
        database = connections["default"] if self.converters else None
        for name, convert, column in self.converters:
            values[name] = convert(values[name], column, database)
        row = build(self.model, **values)
        row._state.adding, row._state.db = False, "default"
        return row


_reader = cache(_Reader)


def slots(values: Sequence[Any]) -> str:
    return ", ".join(["%s"] * len(values))


def keys(texts: Iterable[str]) -> str:
    """A value for `SELECT key FROM json_each(%s)`: one prepared statement then takes any number of them."""
    return encode(dict.fromkeys(texts)).decode()


def as_key(key: UUID | str) -> str:
    """A UUID as SQLite stores it, which PostgreSQL reads too."""
    return UUID(str(key)).hex


def now() -> Any:
    return as_stored(timezone.now())


@lru_cache(maxsize=1)  # the rows of one insert share a moment
def as_stored(moment: datetime) -> Any:
    return connections["default"].ops.adapt_datetimefield_value(moment)
