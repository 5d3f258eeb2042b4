from argparse import ArgumentParser
from datetime import timedelta
from typing import Any

from cardfiles.words import counted
from collecting.pictures.sweeping import GRACE, sweep_pictures
from guards import commands


class Command(commands.Command):
    help = "Deletes the pictures that nothing has named for a day, as the schedule does each hour."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--now", action="store_true", help="do not wait a day; only while no import or backup is running"
        )

    def handle(self, now: bool, **options: Any) -> None:
        self.stdout.write(f"Deleted {counted(sweep_pictures(timedelta(0) if now else GRACE), 'picture')}.")
