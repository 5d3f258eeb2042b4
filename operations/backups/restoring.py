"""Loads a backup into the site."""

import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

from django.core.exceptions import SuspiciousFileOperation, ValidationError
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connection, models, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder

from accounts.models import User
from guards import sql
from guards.refusals import Invalid
from operations.backups.layout import MANIFEST, Manifest, Table, models_after
from operations.backups.seeds import replace_seeds, revealed_seeds
from operations.snapshot import ROWS_AT_ONCE
from shop.receipts.keys import keep_through_restore, keys_before_restore

DAMAGE = (BadZipFile, zlib.error, EOFError, KeyError, ValueError, ValidationError, SuspiciousFileOperation)
WRITTEN_AS_IS = (models.IntegerField, models.BooleanField, models.CharField, models.TextField)


def restore(path: Path, *, replace: bool = False, new_seeds: bool = False) -> Manifest:
    """Load a backup in one transaction, and then migrate it if it is from an earlier release.

    A sealed pack that the replaced site had opened gets a new secret seed. With `new_seeds` they all do.
    The replaced site's signing keys are kept beside the backup's.
    """
    keys = keys_before_restore()
    try:
        with ZipFile(path) as archive:
            manifest = Manifest.model_validate_json(archive.read(MANIFEST))
            _load_site(archive, manifest, replace, new_seeds)
    except OSError as error:
        raise Invalid(f"{error.filename or path} cannot be used: {error.strerror or error}.") from error
    except DAMAGE as error:
        raise Invalid(f"{path} is not a whole cardgame backup. Nothing was changed.") from error
    call_command("migrate", verbosity=0)
    keep_through_restore(keys)
    return manifest


def _load_site(archive: ZipFile, manifest: Manifest, replace: bool, new_seeds: bool) -> None:
    tables = models_after(manifest.migrations)
    if not tables:
        raise ValueError("no migrations")
    # SQLite can change its schema only while foreign keys are off; they are checked before the commit.
    with connection.constraint_checks_disabled(), transaction.atomic():
        if not replace and User._meta.db_table in connection.introspection.table_names():
            _require_no_accounts()
        revealed = None if new_seeds else revealed_seeds()
        _set_schema(manifest)
        with _without_triggers(list(tables)):
            connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), list(tables)))
            for name, model in tables.items():
                _load_table(archive, model, manifest.tables[name])
            replace_seeds(revealed)
            connection.check_constraints()
        for statement in connection.ops.sequence_reset_sql(no_style(), list(tables.values())):
            sql.run(statement)
        for name in manifest.uploads:
            content = ContentFile(archive.read(f"uploads/{name}"))
            if not default_storage.exists(name):
                default_storage.save(name, content)


def _require_no_accounts() -> None:
    if User.objects.exists():
        raise Invalid(
            "This site has accounts already. To lose all of its data for the backup's, add --replace."
        )


def _set_schema(manifest: Manifest) -> None:
    """Makes the tables those that the backup was made from."""
    recorder = MigrationRecorder(connection)
    applied = set(recorder.applied_migrations())
    if applied == set(manifest.migrations):
        return
    on_postgresql = connection.vendor == "postgresql"
    for table in models_after(applied):
        sql.run(f'DROP TABLE "{table}"' + (" CASCADE" if on_postgresql else ""))
    if on_postgresql:
        for (name,) in sql.run(
            "SELECT oid::regprocedure FROM pg_proc WHERE starts_with(proname, 'cardgame_')"
        ):
            sql.run(f"DROP FUNCTION {name}")
    if applied:
        recorder.flush()
    executor = MigrationExecutor(connection)
    latest = dict(sorted(manifest.migrations))  # by app
    executor.migrate(list(latest.items()))


@contextmanager
def _without_triggers(tables: list[str]) -> Iterator[None]:
    """Switch off the triggers, which would apply each entry a second time. A failure rolls this back too."""
    if connection.vendor == "postgresql":
        off = [f'ALTER TABLE "{table}" DISABLE TRIGGER USER' for table in tables]
        on = [f'ALTER TABLE "{table}" ENABLE TRIGGER USER' for table in tables]
    else:
        triggers = dict(sql.run("SELECT name, sql FROM sqlite_master WHERE type = 'trigger'"))
        off, on = [f'DROP TRIGGER "{name}"' for name in triggers], list(triggers.values())
    for statement in off:
        sql.run(statement)
    yield
    for statement in on:
        sql.run(statement)


def _load_table(archive: ZipFile, model: type[models.Model], table: Table) -> None:
    by_name = {field.attname: field for field in model._meta.concrete_fields}
    fields = [by_name[name] for name in table.columns]
    adapted = [(index, field) for index, field in enumerate(fields) if not isinstance(field, WRITTEN_AS_IS)]
    columns, loaded = ", ".join(f'"{field.column}"' for field in fields), 0
    database: Any = transaction.get_connection()
    with archive.open(f"tables/{model._meta.db_table}.jsonl") as lines:
        while rows := [json.loads(line) for line in islice(lines, ROWS_AT_ONCE)]:
            for row in rows:
                for index, field in adapted:
                    row[index] = field.get_db_prep_save(field.to_python(row[index]), database)
            sql.insert(model._meta.db_table, columns, rows)
            loaded += len(rows)
    if loaded != table.rows:
        raise ValueError("rows are missing")
