"""Imports a card file into a game: all of it or nothing."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from cardfiles.cardlist import NO_RARITY, CardList, Entry, Known
from cardfiles.errors import FileTooLarge, UnreadableFile
from cardfiles.options import ColumnsNeeded, Options
from cardfiles.reading import read_card_file
from cardfiles.words import folded, quoted
from collecting.display import CardFace, face_of, look_of
from collecting.editing import Edit, editing
from collecting.editing.cards import Tally, save_cards
from collecting.importing.packs import pack_warnings, save_parts
from collecting.importing.rarities import drop_unused, rarity_lines, save_rarities
from collecting.importing.report import Report, columns_json
from collecting.models import Card, Game, Rarity
from guards.refusals import Invalid, TooLarge

_SHOWN = 6


def import_cards(
    game: Game, data: bytes, by: User | None, options: Options | None = None, dry_run: bool = False
) -> Report:
    """Adds and updates, and deletes no card. A dry run does the same work and then undoes it."""
    # The file is read before the game is locked, and again only if someone edited the game meanwhile.
    revision = Game.objects.values_list("revision", flat=True).get(pk=game.pk)
    file = _read(game, data, options)
    with transaction.atomic():
        if not Game.objects.filter(pk=game.pk, revision=revision).update(revision=revision):
            Game.objects.select_for_update().get(pk=game.pk)
            file = _read(game, data, options)
        report = Report(file, dry_run, assumed=list(file.assumed))
        old_rarities = set(game.rarities.values_list("pk", flat=True))
        with editing(game, by) as edit:
            _apply(edit, report)
        report.rarities = rarity_lines(game, old_rarities)
        report.faces = _some_faces(game, file)
        report.warnings += file.warnings + pack_warnings(game, file)
        transaction.set_rollback(dry_run)
    if dry_run:
        game.revision = revision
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


def _read(game: Game, data: bytes, options: Options | None) -> CardList:
    known = _known(game)
    with refusing_unreadable_files():
        return read_card_file(data, options, known)


def _known(game: Game) -> Known:
    keys = ("code", "name", "set", "number", "style", "kind", "rarity")
    rows = game.cards.values_list(*keys[:-1], "rarity__name")
    cards = {row[0]: dict(zip(keys, row, strict=True)) for row in rows}
    return Known(
        cards,
        {
            p.slug: {"slug": p.slug, "name": p.name, "cost": p.cost, **p.composition}
            for p in game.pack_types.all()
        },
        {
            box.slug: {
                "slug": box.slug,
                "name": box.name,
                "cost": box.cost,
                "pack": box.pack.slug,
                "count": box.count,
            }
            for box in game.boxes.select_related("pack")
        },
        # A game with no cards takes the file's rarities, in the file's spelling.
        list(game.rarities.values_list("name", flat=True)) if cards else [],
    )


def _apply(edit: Edit, report: Report) -> None:
    edit.note(_("Imported a file (%s)") % report.format)
    rarities, replaced = save_rarities(edit, report)
    if report.file.cards:
        report.cards = _save_cards(edit, report.file, rarities)
    save_parts(edit, report)
    drop_unused(edit, replaced)


def _save_cards(edit: Edit, file: CardList, rarities: dict[str, Rarity]) -> Tally:
    stored = {card.code: card for card in Card.with_retired.filter(game=edit.game)}
    position = max((card.position for card in stored.values()), default=-1)
    cards = []
    for code, entry in file.cards.items():
        card = stored.get(code) or Card(position=(position := position + 1))
        _warn(file, code, entry)
        for name, value in entry.items():
            if name != "rarity":
                setattr(card, name, value)
        if "rarity" in entry or code not in file.known.cards:
            card.rarity = rarities[folded(entry.get("rarity", NO_RARITY))]
        cards.append(card)
    return save_cards(edit, cards)


def _some_faces(game: Game, file: CardList) -> list[CardFace]:
    """A few of the file's cards as players will see them, of as many rarities as possible."""
    firsts = {card.get("rarity"): code for code, card in reversed(file.cards.items())}
    codes = list(dict.fromkeys([*firsts.values(), *islice(file.cards, _SHOWN)]))[:_SHOWN]
    cards = (
        game.cards.filter(code__in=codes).select_related("rarity").order_by("rarity__position", "position")
    )
    return [face_of(card, look_of(card.rarity, game)) for card in cards]


def _warn(file: CardList, code: str, entry: Entry) -> None:
    before = file.known.cards.get(code)
    if before is None and "rarity" not in entry:
        file.note(f"Cards without a rarity were kept, under “{NO_RARITY}”", quoted(entry["name"]))
    # Two unrelated files that both count from 1 would otherwise overwrite each other unnoticed.
    if before and folded(before["name"]) != folded(entry["name"]):
        renaming = f"{quoted(before['name'])} to {quoted(entry['name'])}"
        file.note("Renamed, as the file gives the same id or number to another name", renaming)
