import json
import os
import shutil
import tempfile
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from django.core.files.storage import default_storage
from django.db import connection, models
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from collecting.models import ChangeDiff
from collecting.pictures.naming import names_in
from guards.refusals import Invalid
from operations.backups.layout import MANIFEST, Manifest, Table, models_after
from operations.snapshot import every_row, snapshot


def back_up(path: Path) -> Manifest:
    """Write the whole site to a zip file.

    It appears whole or not at all, and only its owner can read it, since it holds the sealed seeds.
    """
    if path.exists():
        raise Invalid(f"{path} exists already. Choose another name.")
    try:
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".backup-") as folder:
            draft = Path(folder, path.name)
            draft.touch(mode=0o600)
            with draft.open("wb") as file:
                with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
                    manifest = _write_site(archive)
                file.flush()
                os.fsync(file.fileno())
            draft.rename(path)
    except OSError as error:
        raise Invalid(f"{path} cannot be written: {error.strerror or error}.") from error
    return manifest


def _write_site(archive: ZipFile) -> Manifest:
    pictures: set[str] = set()
    with snapshot():
        made_at = timezone.now()
        migrations = sorted(MigrationRecorder(connection).applied_migrations())
        if not migrations:
            raise Invalid("There is no site here to back up. Check CARDGAME_DATA_DIR and DATABASE_URL.")
        tables = {
            name: _write_table(archive, model, pictures) for name, model in models_after(migrations).items()
        }
    # These need no snapshot: an upload is stored before its row, never changes, and outlives it by a day.
    uploads = [name for name in sorted(pictures) if default_storage.exists(name)]
    for name in uploads:
        with default_storage.open(name) as upload, archive.open(f"uploads/{name}", "w") as copy:
            shutil.copyfileobj(upload, copy)
    manifest = Manifest(
        made_at=made_at.isoformat(timespec="seconds"),
        migrations=migrations,
        tables=tables,
        uploads=uploads,
        missing_uploads=sorted(pictures.difference(uploads)),
    )
    archive.writestr(MANIFEST, manifest.model_dump_json())
    return manifest


def _write_table(archive: ZipFile, model: type[models.Model], pictures: set[str]) -> Table:
    fields = model._meta.concrete_fields
    files = [index for index, field in enumerate(fields) if isinstance(field, models.FileField)]
    table = Table(columns=[field.attname for field in fields], rows=0)
    encode = json.JSONEncoder(default=str, separators=(",", ":")).encode
    with archive.open(f"tables/{model._meta.db_table}.jsonl", "w", force_zip64=True) as lines:
        for row in every_row(model._base_manager.all(), *table.columns):
            line = encode(row)
            lines.write(f"{line}\n".encode())
            pictures.update(row[index] for index in files if row[index])
            if model._meta.db_table == ChangeDiff._meta.db_table:  # which an undo would bring back
                pictures.update(names_in(line))
            table.rows += 1
    return table
