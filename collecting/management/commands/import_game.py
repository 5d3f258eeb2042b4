from argparse import ArgumentParser
from typing import Any

from accounts.players import find_player
from collecting.gamefile.importing import import_game
from guards import commands


class Command(commands.Command):
    help = "Creates a game from a game file, or updates the owner's game of that slug in place."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="YAML, JSON, or an archive from export_game --archive")
        parser.add_argument("--owner", required=True, help="an account's name")
        parser.add_argument("--dry-run", action="store_true", help="check and report, but save nothing")
        parser.add_argument("--json", action="store_true")

    def handle(self, file: str, owner: str, dry_run: bool, json: bool, **options: Any) -> None:
        with commands.open_file(file) as source:
            result = import_game(source, find_player(owner), dry_run)
        if json:
            self.print_json(result.to_json() | {"dry_run": dry_run})
            return
        verb = ("Would update", "Would create") if dry_run else ("Updated", "Created")
        counts = ", ".join(f"{parts} {count}" for parts, count in result.counts.items())
        self.stdout.write(f"{verb[result.created]} {result.game.name} ({result.game.slug}): {counts}.")
        if not result.created or dry_run:
            self.stdout.write("\n".join(result.diff.as_text()) or "Nothing differs.")
        for warning in result.warnings:
            self.stdout.write(f"Note: {warning}")
