"""Odds as text for a terminal."""

from collections.abc import Sequence

from rich.cells import cell_len

from boosters.odds import Odds
from boosters.odds.report import Figures
from boosters.wording import figure, one_in, percent

HEADINGS = ["Per pack", "At least one", ""]


def as_text(title: str, odds: Odds) -> str:
    tiers = [[tier["name"], tier["amount"], str(tier["cards"]), *_figures(tier)] for tier in odds["tiers"]]
    cards = [[card["name"], card["code"], card["rarity"], *_figures(card)] for card in odds["cards"]]
    lines = [title, "", *_table(["Tier", "Gives", "Cards", *HEADINGS], tiers)]
    lines += ["", *_table(["Card", "Code", "Rarity", *HEADINGS], cards), ""]
    for rule in odds["pity"]:
        mean = f" One hit in {figure(rule['packs_per_hit'])} packs." if rule["packs_per_hit"] else ""
        run = f" The longest run was {rule['longest_run']:,} packs." if "longest_run" in rule else ""
        lines.append(f"Pity: {rule['description']}{mean}{run}")
    lines += [*odds["notes"], *(f"Warning: {warning}" for warning in odds["warnings"])]
    # A creator's names must not be able to send escape codes to the operator's terminal.
    return "\n".join("".join(c if c.isprintable() else " " for c in line) for line in lines).rstrip() + "\n"


def _figures(row: Figures) -> list[str]:
    chance = row["at_least_one"]
    aside = "({} to {})".format(*map(percent, row["interval"])) if "interval" in row else one_in(chance)
    return [figure(row["expected_per_pack"]), percent(chance), aside]


def _table(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(cell_len, column)) for column in zip(headings, *rows, strict=True)]
    return [
        "  ".join(
            cell + " " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)
        ).rstrip()
        for row in (headings, *rows)
    ]
