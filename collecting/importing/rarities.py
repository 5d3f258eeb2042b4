"""Gives a game the rarities that an imported file needs."""

from collections import Counter
from collections.abc import Collection
from typing import Any

from django.db.models import Count, Q

from boosters.exact import as_decimal, millionths
from cardfiles.cardlist import CardList
from cardfiles.rarities import propose
from cardfiles.words import folded, quoted, some
from collecting.editing import Edit
from collecting.editing.games import starter_rarities
from collecting.importing.report import RarityLine, Report
from collecting.models import Game, Rarity


def save_rarities(edit: Edit, report: Report) -> tuple[dict[str, Rarity], list[Rarity]]:
    """Returns the game's rarities by folded name, and those that the file's own have displaced."""
    file = report.file
    stored = list(edit.game.rarities.all())
    by_name = {folded(rarity.name): rarity for rarity in stored}
    counts = _counts(file)
    proposed = {folded(line["name"]): line for line in propose(counts, file.rarity_order)}
    displaced: list[Rarity] = []
    if _takes_the_files(file, stored, counts):
        rarities = [_as_proposed(by_name.get(key) or Rarity(), line) for key, line in proposed.items()]
        displaced = [rarity for rarity in stored if rarity not in rarities]
        for rarity in displaced:
            rarity.percent = 0
        report.assumed.append("The game took the file's rarities. Their order and percentages are proposals.")
        edit.save_rarities(rarities + displaced)
    else:
        new = [
            _as_proposed(Rarity(), line | {"percent": 0})
            for key, line in proposed.items()
            if key not in by_name
        ]
        if dealt := [quoted(rarity.name) for rarity in new if counts[rarity.name]]:
            report.warnings.append(
                f"New rarities came in at 0%, so by-chance packs do not deal them yet: {some(dealt, 20)}."
            )
        for rarity in new:
            edit.save(rarity)
        for key, line in proposed.items():
            if key in by_name and not file.known.cards:
                by_name[key].name = line["name"]
                edit.save(by_name[key])
    return {folded(rarity.name): rarity for rarity in edit.game.rarities.all()}, displaced


def _counts(file: CardList) -> dict[str, int]:
    """Every rarity that the game will need, with the number of its cards that packs can deal."""
    counts: Counter[str] = Counter()
    for card in file.all_cards().values():
        counts[file.spelling(card["rarity"])] += card.get("kind") != "token"
    for pack in file.packs.values():
        counts.update(
            {file.spelling(rule["rarity"]): 0 for rule in pack.get("rules") or () if rule.get("rarity")}
        )
    return counts


def _takes_the_files(file: CardList, stored: list[Rarity], counts: dict[str, int]) -> bool:
    if not file.cards:
        return False
    dealt = {folded(rarity.name) for rarity in stored if rarity.percent}
    needed = {folded(name) for name, count in counts.items() if count}
    if file.known.cards:
        # Such as a second import that maps the rarity column: left at 0%, no pack could be dealt.
        return not dealt & needed
    starters = [(rarity.name, rarity.percent) for rarity in starter_rarities()]
    prepared = dealt == needed and [(rarity.name, rarity.percent) for rarity in stored] != starters
    return not prepared


def _as_proposed(rarity: Rarity, line: dict[str, Any]) -> Rarity:
    for name, value in line.items():
        setattr(rarity, name, millionths(value) if name == "percent" else value)
    return rarity


def drop_unused(edit: Edit, displaced: list[Rarity]) -> None:
    """One that a pack names stays, at 0%."""
    packs = edit.game.pack_types.all() if displaced else ()
    named = {name for pack in packs for name in pack.composed.references().rarities}
    for rarity in displaced:
        if rarity.name not in named:
            edit.delete_rarity(rarity)


def rarity_lines(game: Game, old: Collection[int]) -> list[RarityLine]:
    counted = game.rarities.annotate(held=Count("cards", filter=Q(cards__retired=False))).order_by(
        "position", "id"
    )
    return [
        RarityLine(r.name, as_decimal(r.percent), r.colour, r.reveal, r.held, r.pk not in old)
        for r in counted
    ]
