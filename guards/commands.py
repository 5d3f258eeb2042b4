"""The base of every command."""

from pathlib import Path
from typing import Any

from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from guards import limits
from guards.exact_json import dumps
from guards.problems import as_refusal
from guards.refusals import Invalid, TooLarge


class Command(BaseCommand):
    """A refusal becomes a sentence on standard error. On a new site, the database is set up first."""

    needs_database = True
    requires_system_checks: Any = []

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            if self.needs_database:
                _require_schema()
            return super().execute(*args, **options)
        except DatabaseError as error:
            raise CommandError(f"The database refused or did not answer: {error}") from error
        except Exception as error:
            if refusal := as_refusal(error):
                raise CommandError(refusal.detail) from error
            raise

    def print_json(self, value: object) -> None:
        self.stdout.write(dumps(value, indent=2))


def _require_schema() -> None:
    executor = MigrationExecutor(connection)
    if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
        return
    if executor.loader.applied_migrations:
        raise CommandError(
            "The database is from an earlier release. Run the `migrate` or `serve` command first."
        )
    call_command("migrate", verbosity=0)


def read_file(name: str, limit: int = limits.MAX_REQUEST_BYTES) -> bytes:
    try:
        with Path(name).open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise Invalid(f"{name} cannot be read: {error.strerror}.") from error
    if len(data) > limit:
        raise TooLarge(f"{name} is larger than {limit // limits.MEGABYTE} MB.")
    return data
