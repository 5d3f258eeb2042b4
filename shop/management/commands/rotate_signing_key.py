from argparse import ArgumentParser
from typing import Any

from guards import commands
from shop.receipts.keys import current_key, revoke_key, rotate_key


class Command(commands.Command):
    help = "Starts signing receipts with a new key. Those that the old one signed still verify."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--revoke",
            metavar="KEY",
            help="Instead, publish that this key has leaked, and replace it if current.",
        )

    def handle(self, *args: Any, revoke: str | None = None, **options: Any) -> None:
        if revoke is None:
            rotate_key()
        else:
            revoke_key(revoke.strip().lower())
        self.stdout.write(f"This site now signs with {current_key().public_key}. Make a new backup.")
