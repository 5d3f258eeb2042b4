"""What a backup holds: manifest.json, tables/NAME.jsonl (a JSON array a row), and uploads/NAME."""

from collections.abc import Iterable
from typing import Literal

from django.db import connection, models
from django.db.migrations.loader import MigrationLoader
from pydantic import BaseModel

from guards.refusals import Invalid

MANIFEST = "manifest.json"
Migration = tuple[str, str]


class Table(BaseModel):
    columns: list[str]
    rows: int


class Manifest(BaseModel):
    format: Literal[1] = 1
    made_at: str
    migrations: list[Migration]
    tables: dict[str, Table]
    uploads: list[str]
    missing_uploads: list[str]  # named in the database, and not in storage

    @property
    def summary(self) -> str:
        rows = sum(table.rows for table in self.tables.values())
        return f"{rows:,} rows and {len(self.uploads):,} uploads"


def models_after(migrations: Iterable[Migration]) -> dict[str, type[models.Model]]:
    """Return the models by table as those migrations leave them, which may be those of an earlier release."""
    graph = MigrationLoader(connection, replace_migrations=False).graph
    migrations = sorted(migrations)
    if unknown := [".".join(each) for each in migrations if each not in graph.nodes]:
        raise Invalid(f"The data is from a later release, with the migration {unknown[0]}. Upgrade first.")
    found = graph.make_state(migrations).apps.get_models(include_auto_created=True) if migrations else []
    return {model._meta.db_table: model for model in found if not model._meta.proxy}
