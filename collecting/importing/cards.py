"""Imports a card file into a game: all of it or nothing."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice

from django.conf import settings
from django.utils.translation import gettext as _

from accounts.models import User
from cardfiles.cardlist import CardList
from cardfiles.errors import FileTooLarge, UnreadableFile
from cardfiles.options import ColumnsNeeded, Options
from cardfiles.words import folded, one_line, some
from collecting.attributes.editing import stored_settings
from collecting.display import CardFace, face_of, look_of
from collecting.editing import Edit
from collecting.editing.cards import Tally
from collecting.gamefile.diff import Snapshot
from collecting.gamefile.history import Consent, reviewed
from collecting.gamefile.keys import warnings_about
from collecting.importing.attributes import AttributeLine, note_addresses, plan_attributes, save_attributes
from collecting.importing.memory import Memory
from collecting.importing.merging import Merge
from collecting.importing.packs import pack_warnings, save_parts
from collecting.importing.rarities import (
    are_starters,
    drop_unused,
    map_rarities,
    rarities_in,
    rarity_lines,
    save_rarities,
)
from collecting.importing.reading import read_for_game
from collecting.importing.report import Report, columns_json
from collecting.importing.variants import save_with_variants
from collecting.models import Card, Game
from collecting.models.visibility import previewing
from collecting.pictures.fetching import addresses_to_fetch
from guards.refusals import Invalid, TooLarge

_SHOWN = 6


@dataclass
class _Plan:
    """What an import will save, worked out before the game is locked."""

    merge: Merge
    earlier: Memory
    rarities: dict[str, str]  # the game's name for each of the file's, folded
    counts: dict[str, int]  # every rarity that the game will need, with its cards that packs can deal
    blank: bool  # the game has no cards, and the creator has deleted none of the file's
    attributes: list[AttributeLine]


@previewing()
def import_cards(
    game: Game,
    data: bytes,
    by: User | None,
    options: Options | None = None,
    dry_run: bool = False,
    *,
    set_name: str = "",
    rarities: Mapping[str, str] | None = None,
    overwrite: bool = False,
    consent: Consent | None = None,
    attributes: Mapping[str, str] | None = None,
) -> Report:
    """Bring in what the file has changed since it was last imported, and delete no card.

    `set_name` is the set of rows that give none, and `rarities` maps the file's rarities to the game's. With
    `overwrite`, the file also replaces the creator's edits and brings back what they deleted. A dry run does
    the same work and then rolls it back. `attributes` says "show", "hide" or "omit" for any of the file's.
    """
    before = Snapshot.of(game)
    choices = data, options or Options(), one_line(set_name), rarities or {}, overwrite, attributes or {}
    plan = _read(game, before, *choices)
    with reviewed(game, by, before, dry_run, consent) as review:
        if review.before and review.before is not before:
            plan = _read(game, before := review.before, *choices)
        file, untouched = plan.merge.file, plan.blank and are_starters(list(game.rarities.all()))
        report = Report(file, dry_run, assumed=list(file.assumed), revision=review.revision)
        with review.editing(_("Imported a file (%s)") % report.format) as edit:
            _apply(edit, report, plan)
            review.memory = plan.merge.memory.save(game, plan.earlier)
        report.diff = review.diff
        if untouched and all(line.part == "rarities" or line.action == "added" for line in report.diff.lines):
            report.diff.destructive.clear()  # the starter rarities are nobody's work
        if edits := plan.merge.overwritten:
            sentence = _("Replace what was edited here with the file's values (%(count)d): %(edits)s.")
            report.diff.destructive["overwrite"] = sentence % {"count": len(edits), "edits": some(edits)}
        report.rarities = rarity_lines(game, set(before.rarity_ids.values()))
        report.pictures_to_fetch = len(addresses_to_fetch(game)) if settings.FETCH_PICTURES else 0
        report.faces = _some_faces(game, file)
        report.warnings += file.warnings + pack_warnings(game, file) + warnings_about(game)
    report.change = review.kept_as
    return report


@contextmanager
def refusing_unreadable_files() -> Iterator[None]:
    try:
        yield
    except FileTooLarge as error:
        raise TooLarge(error) from error
    except ColumnsNeeded as error:
        raise Invalid(error, "columns", columns=columns_json(error.columns)) from error
    except UnreadableFile as error:
        raise Invalid(error, "file") from error


def _read(
    game: Game,
    before: Snapshot,
    data: bytes,
    options: Options,
    set_name: str,
    chosen: Mapping[str, str],
    overwrite: bool,
    attributes: Mapping[str, str],
) -> _Plan:
    stored = {card.code: card for card in Card.with_retired.filter(game=game)}
    earlier = Memory.of(game)
    memory = earlier.copy()
    with refusing_unreadable_files():
        file, ids = read_for_game(data, options, set_name, before, stored, memory)
    note_addresses(file)
    known = {name for card in stored.values() if not card.retired for name in card.attributes}
    lines = plan_attributes(file, stored_settings(game), known, attributes)
    names = {pk: name for name, pk in before.rarity_ids.items()}
    blank = not before.document["cards"] and not any(memory.cards.get(code) for code in file.cards)
    rarities = map_rarities(file, {} if blank else stored, names, Memory() if blank else memory, chosen)
    merge = Merge(file, memory, overwrite)
    merge.merge_cards(stored, ids, names, rarities)
    cards = {code: (card, names[card.rarity_id]) for code, card in stored.items() if not card.retired}
    counts: Counter[str] = Counter()
    for card, rarity in (cards | {card.code: (card, rarity) for card, rarity in merge.cards}).values():
        is_variant = card.variant_of_id or "variant_of" in file.cards.get(card.code, ())
        counts[rarity] += card.kind != Card.Kind.TOKEN and not is_variant
    for pack in file.packs.values():
        # A booster that has not changed must not bring back a rarity that the creator deleted.
        if overwrite or pack.get("rules") != earlier.packs.get(pack["slug"], {}).get("contents", {}).get(
            "rules"
        ):
            named = {folded(rule.get("rarity") or "") for rule in pack.get("rules") or ()} - {""}
            fresh = named if overwrite or blank else named - earlier.rarities.keys()
            counts.update({rarities[key]: 0 for key in sorted(fresh)})
    return _Plan(merge, earlier, rarities, counts, blank and bool(merge.cards or not stored), lines)


def _apply(edit: Edit, report: Report, plan: _Plan) -> None:
    merge, file = plan.merge, report.file
    rarities, displaced = save_rarities(edit, report, plan.counts, plan.blank)
    for card, rarity in merge.cards:
        card.rarity = rarities[folded(rarity)]
    added = sum(card.pk is None or card.retired for card, _rarity in merge.cards)
    if merge.cards:
        save_with_variants(edit, merge)
    report.cards = Tally(added, len(merge.cards) - added, len(file.cards) - len(merge.cards))
    for name in rarities_in(file):
        if found := rarities.get(folded(plan.rarities[folded(name)])):
            merge.memory.rarities[folded(name)] = found.pk
            report.rarity_mapping[name] = found.name
    report.attributes = plan.attributes
    save_attributes(edit, plan.attributes)
    save_parts(edit, report, merge, plan.rarities)
    drop_unused(edit, displaced)
    if merge.kept:
        report.kept.append(
            f"Edited here, and not changed in the file ({len(merge.kept):,}): {some(merge.kept)}."
        )
    if deleted := merge.left_deleted:
        report.kept.append(f"Deleted here, and not brought back ({len(deleted):,}): {some(deleted)}.")


def _some_faces(game: Game, file: CardList) -> list[CardFace]:
    """Pick a few of the file's cards as players will see them, of as many rarities as possible."""
    firsts = {card.get("rarity"): code for code, card in reversed(file.cards.items())}
    codes = list(dict.fromkeys([*firsts.values(), *islice(file.cards, _SHOWN)]))[:_SHOWN]
    cards = (
        game.cards.filter(code__in=codes).select_related("rarity").order_by("rarity__position", "position")
    )
    return [face_of(card, look_of(card.rarity, game)) for card in cards]
