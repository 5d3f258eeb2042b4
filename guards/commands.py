"""The base of every command."""

import io
import sys
from pathlib import Path
from typing import IO, Any

from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from guards import limits
from guards.exact_json import dumps
from guards.problems import as_refusal
from guards.refusals import Invalid, TooLarge


class Command(BaseCommand):
    """A command that prints a refusal as a sentence on standard error, and sets up a new site's database."""

    needs_database = True
    requires_system_checks: Any = []

    def run_from_argv(self, argv: list[str]) -> None:
        # Reports and game files hold any character, which a locale such as C cannot print.
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")
        super().run_from_argv(argv)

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


def open_file(name: str) -> IO[bytes]:
    try:
        return Path(name).open("rb")
    except OSError as error:
        raise Invalid(f"{name} cannot be read: {error.strerror}.") from error


def read_file(name: str, limit: int = limits.MAX_REQUEST_BYTES) -> bytes:
    with open_file(name) as file:
        data = file.read(limit + 1)
    if len(data) > limit:
        raise TooLarge(f"{name} is larger than {limit // limits.MEGABYTE} MB.")
    return data
