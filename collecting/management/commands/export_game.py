from argparse import ArgumentParser
from typing import Any

from collecting.access import named_game
from collecting.gamefile.exporting import export_game
from collecting.gamefile.syntax import as_yaml
from guards import commands


class Command(commands.Command):
    help = "Prints a game's game file."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug")
        parser.add_argument("--json", action="store_true", help="JSON instead of YAML")

    def handle(self, slug: str, json: bool, **options: Any) -> None:
        document = export_game(game := named_game(slug))
        for pack in game.pack_types.exclude(problem=""):
            self.stderr.write(f"Note: {pack.problem}", style_func=str)
        if json:
            self.print_json(document)
        else:
            self.stdout.write(as_yaml(document))
