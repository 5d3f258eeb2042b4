from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from collecting.access import named_game
from collecting.gamefile.archive import stream_archive
from collecting.gamefile.exporting import export_game
from collecting.gamefile.syntax import as_yaml
from guards import commands
from guards.refusals import Invalid


class Command(commands.Command):
    help = "Prints a game's game file, or writes the game as an archive."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug")
        parser.add_argument("--json", action="store_true", help="JSON instead of YAML")
        parser.add_argument("--archive", metavar="FILE.zip", help="write a zip, with the pictures as files")

    def handle(self, slug: str, json: bool, archive: str | None = None, **options: Any) -> None:
        game = named_game(slug)
        for pack in game.pack_types.exclude(problem=""):
            self.stderr.write(f"Note: {pack.problem}", style_func=str)
        if archive:
            # Under another name until it is whole, so that a failure leaves an earlier archive as it was.
            partial = Path(f"{archive}.partial")
            try:
                with partial.open("wb") as file:
                    file.writelines(stream_archive(game))
                partial.replace(archive)
            except OSError as error:
                raise Invalid(f"{archive} cannot be written: {error}.") from error
            finally:
                partial.unlink(missing_ok=True)
        elif json:
            self.print_json(export_game(game))
        else:
            self.stdout.write(as_yaml(export_game(game)))
