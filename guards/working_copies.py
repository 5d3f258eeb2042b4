"""Runs a long transaction on SQLite without the write lock, which it takes only to land the result.

A temporary table hides the real one of the same name from its connection, and writing to it locks nothing.
So before the block first writes to a table, the rows that concern it are copied to such a table. At the end
the copies are compared with what was read, and the differences are written in one short transaction.
Others go on writing meanwhile, as they do on PostgreSQL.
"""

import re
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, TypeVar

from django.db import IntegrityError, OperationalError, connection, transaction
from django.utils.translation import gettext_lazy as _

from guards.refusals import Busy
from guards.sql import run

Result = TypeVar("Result")

RESERVED_IDS = 1_000_000  # for each table; those left over are handed back
LANDING_CACHE_KB = 64_000
_WRITE = re.compile(r'\s*(?:WITH\s.*?\)\s*)?(INSERT(?: OR \w+)? INTO|UPDATE|DELETE FROM) "?(\w+)', re.DOTALL)
_FOREIGN_KEY = re.compile(r' REFERENCES "\w+" \("\w+"\)( DEFERRABLE INITIALLY DEFERRED)?')

_current: ContextVar["WorkingCopy | None"] = ContextVar("working_copy", default=None)


class Overtaken(Busy):
    default_detail = _("Something else changed meanwhile, so nothing was saved. Try again.")


def in_working_copy() -> bool:
    return _current.get() is not None


def again_on_landing(check: Callable[[], object]) -> None:
    """Repeat a check when the working copy lands, if there is one: it reads the rows as they were before."""
    if copy := _current.get():
        copy.before_landing.append(check)


class WorkingCopy:
    """The tables that a block has written to. `rows_of` writes the SQL condition for a table's rows."""

    def __init__(self, rows_of: Callable[[str], str]) -> None:
        self.rows_of = rows_of
        # Steps for the caller to add. None runs if the block has changed nothing.
        self.before_lock: list[Callable[[], object]] = []  # on another connection
        self.before_landing: list[Callable[[], object]] = []  # with the lock, as are the next
        self.after_landing: list[Callable[[], object]] = []
        self._copied: dict[str, str] = {}
        self._ids_after: dict[str, int] = {}

    def divert(self, execute: Callable[..., Any], statement: str, *arguments: Any) -> Any:
        """Copy a table before a statement writes to it. This is an execute wrapper."""
        if (write := _WRITE.match(statement)) and (table := write[2]) != "temp":
            if table not in _temporary_tables():  # a savepoint's rollback takes its copies with it
                self._copy(table)
            if write[1].startswith("INSERT"):
                self._number_from_reserve(table)
        return execute(statement, *arguments)

    def _copy(self, table: str) -> None:
        parts = run("SELECT type, sql FROM main.sqlite_master WHERE tbl_name = %s AND sql NOT NULL", [table])
        if any(kind == "trigger" for kind, _sql in parts):
            raise transaction.TransactionManagementError(f"{table} has triggers, so it cannot be copied.")
        run(_FOREIGN_KEY.sub("", dict(parts)["table"]).replace("CREATE TABLE ", "CREATE TABLE temp.", 1))
        self._copied[table] = self.rows_of(table)
        run(f"INSERT INTO temp.{table} SELECT * FROM main.{table} WHERE {self._copied[table]}")
        for kind, statement in parts:
            if kind == "index":
                run(statement.replace("INDEX ", "INDEX temp.", 1))

    def _number_from_reserve(self, table: str) -> None:
        """Give the copy's new rows ids that the real table will give to nobody else."""
        if table not in self._ids_after:
            [(definition,)] = run("SELECT sql FROM temp.sqlite_master WHERE name = %s", [table])
            if "AUTOINCREMENT" not in definition:
                return
            self._ids_after[table] = _aside(lambda: _reserve_ids(table))
        run("DELETE FROM temp.sqlite_sequence WHERE name = %s AND seq < %s", [table, self._ids_after[table]])
        _start_sequence("temp", table, self._ids_after[table])

    def differences(self) -> list["_Difference"]:
        """Set aside what has changed in each copy, and drop the copies."""
        found = [_Difference.of(table, self._copied[table]) for table in _temporary_tables()]
        return [each for each in found if each.rows]

    def land(self, differences: list["_Difference"]) -> None:
        for step in self.before_lock:
            _aside(step)
        [(usual,)] = run("PRAGMA cache_size")
        run(f"PRAGMA cache_size = -{LANDING_CACHE_KB}")
        try:
            with transaction.atomic():
                for step in [*self.before_landing, *(each.land for each in differences), *self.after_landing]:
                    step()
        except IntegrityError as error:
            raise Overtaken from error
        finally:
            run(f"PRAGMA cache_size = {usual}")

    def clear_away(self) -> None:
        for table in _temporary_tables():
            run(f"DROP TABLE temp.{table}")
        if self._ids_after:
            with suppress(OperationalError), transaction.atomic():  # a gap in the ids does no harm
                for table, start in self._ids_after.items():
                    last = f"max(%s, (SELECT coalesce(max(rowid), 0) FROM main.{table}))"
                    statement = f"UPDATE main.sqlite_sequence SET seq = {last} WHERE name = %s AND seq = %s"
                    run(statement, [start, table, start + RESERVED_IDS])


@contextmanager
def working_on(copy: WorkingCopy) -> Iterator[None]:
    """Run the block like `transaction.atomic()`, on the copy. It must be the outermost transaction."""
    run("PRAGMA temp.auto_vacuum = FULL")
    try:
        # With autocommit off, `atomic` makes a savepoint, and so begins a transaction that only reads.
        transaction.set_autocommit(False)
        token = _current.set(copy)
        try:
            with transaction.atomic():
                with transaction.atomic(), connection.execute_wrapper(copy.divert):
                    yield
                differences = copy.differences()
        finally:
            _current.reset(token)
            transaction.set_autocommit(True)
        if differences:
            copy.land(differences)
    finally:
        transaction.rollback()  # which forgets the `on_commit` calls of what has not landed
        copy.clear_away()


@dataclass
class _Difference:
    """How a copy differs from its table, held in the temporary tables gone_*, changed_* and added_*."""

    table: str
    key: str
    changed_columns: list[str]
    rows: int

    @classmethod
    def of(cls, table: str, copied: str) -> "_Difference":
        described = run("SELECT name, pk FROM pragma_table_info(%s, 'main')", [table])
        columns = [f'"{name}"' for name, _is_key in described]
        [key] = (f'"{name}"' for name, is_key in described if is_key)
        read, copy = f"(SELECT * FROM main.{table} WHERE {copied})", f"temp.{table}"
        pairs = f"{copy} AS new JOIN main.{table} AS old USING ({key})"
        unlike = [f"new.{column} IS NOT old.{column}" for column in columns]
        [flags] = run(f"SELECT {', '.join(f'max({each})' for each in unlike)} FROM {pairs}")
        changed = [column for column, flag in zip(columns, flags, strict=True) if flag]
        queries = {
            "gone": f"SELECT {key} FROM {read} WHERE {key} NOT IN (SELECT {key} FROM {copy})",
            "changed": f"SELECT {', '.join(f'new.{each} AS {each}' for each in [key, *changed])} FROM {pairs}"
            f" WHERE {' OR '.join(unlike) if changed else 'FALSE'}",
            "added": f"SELECT * FROM {copy} WHERE {key} NOT IN (SELECT {key} FROM {read})",
        }
        rows = 0
        for kind, query in queries.items():
            run(f"CREATE TABLE temp.{kind}_{table} AS {query}")
            rows += run(f"SELECT count(*) FROM temp.{kind}_{table}")[0][0]
        run(f"DROP TABLE {copy}")
        return cls(table, key, changed, rows)

    def land(self) -> None:
        table, key = self.table, self.key
        run(f"DELETE FROM main.{table} WHERE {key} IN temp.gone_{table}")
        if self.changed_columns:
            try:
                with transaction.atomic():
                    self._update(f"main.{table}")
            except IntegrityError:
                self._replace()
        run(f"INSERT INTO main.{table} SELECT * FROM temp.added_{table}")

    def _update(self, target: str) -> None:
        values = ", ".join(f"{column} = new.{column}" for column in self.changed_columns)
        source = f"temp.changed_{self.table} AS new WHERE new.{self.key} = old.{self.key}"
        run(f"UPDATE {target} AS old SET {values} FROM {source}")
        if run(f"SELECT changes() < (SELECT count(*) FROM temp.changed_{self.table})")[0][0]:
            raise Overtaken  # a row has been deleted

    def _replace(self) -> None:
        """Take the changed rows out and put them back, for rows that have swapped their unique values."""
        rows = f"main.{self.table} WHERE {self.key} IN (SELECT {self.key} FROM temp.changed_{self.table})"
        run(f"CREATE TABLE temp.moved_{self.table} AS SELECT * FROM {rows}")
        self._update(f"temp.moved_{self.table}")
        run(f"DELETE FROM {rows}")
        run(f"INSERT INTO main.{self.table} SELECT * FROM temp.moved_{self.table}")


def _temporary_tables() -> list[str]:
    rows = run("SELECT name FROM temp.sqlite_master WHERE type = 'table' AND name <> 'sqlite_sequence'")
    return [name for (name,) in rows]


def _reserve_ids(table: str) -> int:
    """Skip a run of the real table's ids, and return the last id before it."""
    with transaction.atomic():
        _start_sequence("main", table, 0)
        statement = "UPDATE main.sqlite_sequence SET seq = seq + %s WHERE name = %s RETURNING seq"
        return int(run(statement, [RESERVED_IDS, table])[0][0]) - RESERVED_IDS


def _start_sequence(schema: str, table: str, after: int) -> None:
    absent = f"NOT EXISTS (SELECT 1 FROM {schema}.sqlite_sequence WHERE name = %s)"
    run(f"INSERT INTO {schema}.sqlite_sequence SELECT %s, %s WHERE {absent}", [table, after, table])


def _aside(step: Callable[[], Result]) -> Result:
    """Run a step in another thread, whose connection sees and writes the real tables."""

    def on_its_own() -> Result:
        try:
            return step()
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as thread:
        return thread.submit(on_its_own).result()
