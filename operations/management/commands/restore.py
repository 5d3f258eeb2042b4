from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from guards import commands
from operations.backups.restoring import restore


class Command(commands.Command):
    help = "Loads a backup into this site, whichever database it was made on."
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--replace", action="store_true", help="Discard the data that this site has. Stop the site first."
        )
        parser.add_argument(
            "--new-seeds",
            action="store_true",
            help="Give every sealed pack a new secret seed and commitment.",
        )

    def handle(self, *args: Any, file: Path, replace: bool, new_seeds: bool = False, **options: Any) -> None:
        manifest = restore(file, replace=replace, new_seeds=new_seeds)
        self.stdout.write(f"Restored {manifest.summary}, as they were at {manifest.made_at}.")
        if not (replace or new_seeds):
            self.stdout.write(
                "If the old site ran on after that, players may know the seeds of packs that are now sealed"
                " again, and could choose their cards. Then restore with --replace --new-seeds."
            )
