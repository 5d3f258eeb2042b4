import secrets
from argparse import ArgumentParser
from typing import Any

from rich.console import Console
from rich.progress import Progress

from boosters.odds import simulate
from collecting.access import named_game
from collecting.models.visibility import previewing
from collecting.odds.printing import as_text
from collecting.odds.published import pack_with_odds, recipe_in_force
from guards import commands
from guards.refusals import Invalid

MOST_PACKS = 100_000_000


class Command(commands.Command):
    help = "Has one new player open packs through the real dealer, pity included, and stores nothing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", help="the game")
        parser.add_argument("pack", help="the pack's slug")
        parser.add_argument("--packs", type=int, default=10_000, help="how many to open (default 10000)")
        parser.add_argument("--seed", help="any text; the same seed gives the same packs")
        parser.add_argument("--json", action="store_true")

    @previewing()
    def handle(self, *args: Any, slug: str, pack: str, packs: int, seed: str | None, **options: Any) -> None:
        if not 1 <= packs <= MOST_PACKS:
            raise Invalid(f"--packs must be from 1 to {MOST_PACKS:,}, not {packs}.")
        found = pack_with_odds(named_game(slug), pack)
        recipe = recipe_in_force(found)
        seed = secrets.token_hex(4) if seed is None else str(seed).encode(errors="replace").decode()
        with Progress(console=Console(stderr=True), redirect_stdout=False) as bar:
            task = bar.add_task("Opening packs", total=packs)
            seen = simulate(recipe, packs, seed, lambda done: bar.update(task, completed=done))
        if options["json"]:
            self.print_json({**seen, "seed": seed})
        else:
            self.stdout.write(as_text(f"{found.name}: {packs:,} packs opened with the seed {seed}", seen))
