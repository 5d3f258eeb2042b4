from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.utils import timezone

from guards import commands
from operations.backups.saving import back_up


class Command(commands.Command):
    help = "Writes the database and uploads to one zip file. Safe while the site is running."
    needs_database = False  # as it is, so that it can be saved before an upgrade migrates it

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file", nargs="?", type=Path, default=Path(), help="A new file, or a folder for a dated one."
        )

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if file.is_dir():
            file /= f"cardgame-{timezone.now():%Y%m%d-%H%M%S}.zip"
        manifest = back_up(file)
        for name in manifest.missing_uploads:
            self.stderr.write(f"The upload {name} is not in storage, so the backup lacks it.")
        self.stdout.write(f"Saved {manifest.summary} to {file}.")
