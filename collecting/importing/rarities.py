"""Maps a card list's rarities to the game's, and adds those that the game lacks."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from typing import Any

from django.db.models import Count, Q
from django.utils.translation import gettext as _

from boosters.exact import as_decimal, millionths
from boosters.validation import did_you_mean
from cardfiles.cardlist import NO_RARITY, CardList
from cardfiles.rarities import propose
from cardfiles.words import folded, quoted, some
from collecting.editing import Edit
from collecting.editing.games import starter_rarities
from collecting.importing.memory import Memory
from collecting.importing.report import RarityLine, Report
from collecting.models import Card, Game, Rarity
from guards.refusals import Invalid


def rarities_in(file: CardList) -> list[str]:
    """List the rarities that the file's cards and boosters name, as the file spells them."""
    names = [card["rarity"] for card in file.cards.values() if "rarity" in card]
    rules = (rule for pack in file.packs.values() for rule in pack.get("rules") or ())
    return list(
        dict.fromkeys(names + [file.spelling(rule["rarity"]) for rule in rules if rule.get("rarity")])
    )


def map_rarities(
    file: CardList, stored: dict[str, Card], names: dict[int, str], memory: Memory, chosen: Mapping[str, str]
) -> dict[str, str]:
    """Return the game's name for each folded name that this file or an earlier one has used.

    That is the rarity chosen now, else the one that it was before, however renamed or merged since, else the
    one of that name. Any other is new, and keeps the file's name.
    """
    own = {folded(name): name for name in rarities_in(file)}
    by_name = {folded(name): name for name in names.values()} if stored else {}
    mapping = own | by_name | _followed(file, stored, names, memory, by_name)
    mapping |= {key: names[pk] for key, pk in memory.rarities.items() if pk in names}
    game = {folded(name): name for name in names.values()}
    for theirs, ours in chosen.items():
        if folded(theirs) not in own:
            raise Invalid(
                _("The file has no rarity “%s”.") % theirs + did_you_mean(theirs, own.values()), "rarity"
            )
        if ours and folded(ours) not in game:
            raise Invalid(
                _("The game has no rarity “%s”.") % ours + did_you_mean(ours, game.values()), "rarity"
            )
        mapping[folded(theirs)] = (
            game[folded(ours)] if ours else by_name.get(folded(theirs), own[folded(theirs)])
        )
    return mapping


def _followed(
    file: CardList, stored: dict[str, Card], names: dict[int, str], memory: Memory, by_name: dict[str, str]
) -> dict[str, str]:
    """Find by their cards the rarities that were merged, or renamed before imports were remembered."""
    homes: dict[str, Counter[int]] = defaultdict(Counter)
    for code, card in stored.items():
        said = memory.cards.get(code) or (file.cards.get(code) if code not in memory.cards else None)
        if said and "rarity" in said and names.get(card.rarity_id, NO_RARITY) != NO_RARITY:
            homes[folded(said["rarity"])][card.rarity_id] += 1
    sizes = Counter(card.rarity_id for card in stored.values())
    followed = {}
    for key, counts in homes.items():
        [(home, cards)] = counts.most_common(1)
        renamed = key not in by_name and 2 * cards > sizes[home] and home not in memory.rarities.values()
        if key in memory.rarities or renamed:
            followed[key] = names[home]
    return followed


def save_rarities(
    edit: Edit, report: Report, counts: Mapping[str, int] | None = None, blank: bool | None = None
) -> tuple[dict[str, Rarity], list[Rarity]]:
    """Give the game every rarity in `counts`, which has each one's cards that packs can deal.

    A `blank` game takes the file's rarities. Both are by default as the file alone would have them. Return
    the game's rarities by folded name, and those that the file's have displaced.
    """
    file = report.file
    if counts is None:
        cards = [(file.spelling(each["rarity"]), each.get("kind")) for each in file.all_cards().values()]
        dealt = Counter(name for name, kind in cards if kind != "token")
        counts = {name: dealt[name] for name in [*(name for name, _kind in cards), *rarities_in(file)]}
    displaced = _add_rarities(edit, report, counts, not file.known.cards if blank is None else blank)
    return {folded(rarity.name): rarity for rarity in edit.game.rarities.all()}, displaced


def _add_rarities(edit: Edit, report: Report, counts: Mapping[str, int], blank: bool) -> list[Rarity]:
    stored = list(edit.game.rarities.all())
    by_name = {folded(rarity.name): rarity for rarity in stored}
    if not blank and all(folded(name) in by_name for name in counts):
        return []
    proposed = {folded(line["name"]): line for line in propose(counts, report.file.rarity_order)}
    if report.file.cards and _takes_the_files(stored, counts, blank):
        rarities = [_as_proposed(by_name.get(key) or Rarity(), line) for key, line in proposed.items()]
        displaced = [rarity for rarity in stored if rarity not in rarities]
        for rarity in displaced:
            rarity.percent = 0
        report.assumed.append("The game took the file's rarities. Their order and percentages are proposals.")
        edit.save_rarities(rarities + displaced)
        return displaced
    new = [
        _as_proposed(Rarity(), line | {"percent": 0}) for key, line in proposed.items() if key not in by_name
    ]
    if dealt := [quoted(rarity.name) for rarity in new if counts[rarity.name]]:
        report.warnings.append(
            f"New rarities came in at 0%, so by-chance packs do not deal them yet: {some(dealt, 20)}."
        )
    for rarity in new:
        edit.save(rarity)
    for key, line in proposed.items():
        if key in by_name and blank:
            by_name[key].name = line["name"]
            edit.save(by_name[key])
    return []


def _takes_the_files(stored: list[Rarity], counts: Mapping[str, int], blank: bool) -> bool:
    dealt = {folded(rarity.name) for rarity in stored if rarity.percent}
    needed = {folded(name) for name, count in counts.items() if count}
    if not blank:
        # Such as a second import that maps the rarity column: left at 0%, no pack could be dealt.
        return bool(needed) and not dealt & needed
    return dealt != needed or are_starters(stored)


def are_starters(rarities: Collection[Rarity]) -> bool:
    """Say whether these are still the rarities that a new game is given."""
    made, given = ([(each.name, each.percent) for each in these] for these in (rarities, starter_rarities()))
    return made == given


def _as_proposed(rarity: Rarity, line: dict[str, Any]) -> Rarity:
    for name, value in line.items():
        setattr(rarity, name, millionths(value) if name == "percent" else value)
    return rarity


def drop_unused(edit: Edit, displaced: list[Rarity]) -> None:
    """Delete the displaced rarities. One that a pack names stays, at 0%."""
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
