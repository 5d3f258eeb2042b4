from argparse import ArgumentParser
from typing import Any

from cardfiles.limits import FILE_BYTES
from cardfiles.options import Options
from cardfiles.tables.headers import FIELDS
from collecting.access import named_game
from collecting.importing.cards import import_cards
from collecting.importing.mapping import attribute_choices, column_mapping, rarity_mapping
from guards import commands
from guards.refusals import Invalid


class Command(commands.Command):
    help = "Adds or updates a game's cards, and the file's boosters. The format is found from the content."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", help="the game")
        parser.add_argument(
            "file", help="a spreadsheet, CSV, JSON, XML or a product's own file; gzip or zip too"
        )
        parser.add_argument(
            "--dry-run", action="store_true", help="report what would happen, and save nothing"
        )
        parser.add_argument("--json", action="store_true", help="print the report, with every row, as JSON")
        parser.add_argument(
            "--column",
            "--map",
            action="append",
            default=[],
            metavar="FIELD=HEADER",
            help=f"a field's header or column number; FIELD= reads none. Fields: {', '.join(FIELDS)}",
        )
        parser.add_argument("--set", default="", metavar="NAME", help="the set of the rows that name none")
        parser.add_argument(
            "--rarity",
            action="append",
            default=[],
            metavar="FILE=GAME",
            help="the game's rarity for one of the file's",
        )
        parser.add_argument(
            "--attribute",
            action="append",
            default=[],
            metavar="NAME=CHOICE",
            help="show, hide or omit one of the file's other columns",
        )
        parser.add_argument(
            "--overwrite",
            action="store_true",
            help="also replace your edits, and bring back what you deleted",
        )
        parser.add_argument(
            "--foils", action="store_true", help="foil sheets deal foil variants, which are added"
        )
        parser.add_argument(
            "--link-printings", action="store_true", help="later printings become variants of the first"
        )
        parser.add_argument("--sheet", default="", help="a workbook's sheet, by name or number")
        parser.add_argument(
            "--header-row", type=int, metavar="N", help="the header's row; 0 if there is none"
        )
        parser.add_argument(
            "--encoding", default="", help="the text's encoding, such as cp1250, if the guess is wrong"
        )

    def handle(self, *args: Any, **given: Any) -> None:
        game = named_game(given["slug"])
        options = Options(
            column_mapping(given["column"]),
            given["sheet"],
            given["header_row"],
            given["encoding"],
            given["foils"],
            given["link_printings"],
        )
        try:
            report = import_cards(
                game,
                commands.read_file(given["file"], FILE_BYTES),
                None,
                options,
                given["dry_run"],
                set_name=given["set"],
                rarities=rarity_mapping(given["rarity"]),
                attributes=attribute_choices(given["attribute"]),
                overwrite=given["overwrite"],
            )
        except Invalid as error:
            if "columns" not in error.facts:
                raise
            raise Invalid(f"{error.detail} To choose a column, add --column FIELD=HEADER.") from error
        if given["json"]:
            self.print_json(report.to_json())
        else:
            self.stdout.write("\n".join(report.lines()))
