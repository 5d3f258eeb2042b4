from argparse import ArgumentParser
from typing import Any

from boosters.wording import size_phrase
from collecting.access import named_game
from collecting.models.visibility import previewing
from collecting.odds.printing import as_text
from collecting.odds.published import current_odds, pack_with_odds, recipe_in_force
from guards import commands


class Command(commands.Command):
    help = "Prints the exact odds of one pack, or of each pack in a game."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", help="the game")
        parser.add_argument("pack", nargs="?", help="the pack's slug")
        parser.add_argument("--json", action="store_true")

    @previewing()
    def handle(self, *args: Any, slug: str, pack: str | None, json: bool, **options: Any) -> None:
        game = named_game(slug)
        packs = [pack_with_odds(game, pack)] if pack else list(game.pack_types.all())
        for each in packs:
            if each.problem and not pack:
                self.stderr.write(f"Left out: {each.problem}")
        odds = {each: current_odds(each) for each in packs if pack or not each.problem}
        if json:
            self.print_json(odds[packs[0]] if pack else {each.slug: found for each, found in odds.items()})
            return
        titles = {each: f"{each.name} ({each.slug}): {size_phrase(recipe_in_force(each))}" for each in odds}
        self.stdout.write("\n".join(as_text(title, odds[each]) for each, title in titles.items()))
