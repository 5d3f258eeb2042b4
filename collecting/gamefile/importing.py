"""Makes a game match a game file."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

import pydantic
from django.core.exceptions import ValidationError
from django.db import models, transaction
from django.utils.translation import gettext as _

from accounts.models import User
from boosters.composition import Composition
from boosters.exact import millionths
from boosters.validation import did_you_mean, explain
from collecting.editing import Edit, checks, editing
from collecting.editing.cards import save_cards
from collecting.editing.games import require_may_create_games, save_bare, standard_pack, starter_rarities
from collecting.gamefile import schema
from collecting.gamefile.keys import Place, keys_at, warnings_about
from collecting.gamefile.syntax import parse
from collecting.models import Box, Card, Deck, Game, PackType, Rarity
from guards.images import PictureField, from_data_uri
from guards.refusals import Invalid

Row = TypeVar("Row", bound=models.Model)
PLACES: dict[type[models.Model], Place] = {
    Game: "game",
    Rarity: "rarities",
    Card: "cards",
    Deck: "decks",
    PackType: "packs",
    Box: "boxes",
}


@dataclass
class Imported:
    game: Game
    created: bool
    counts: dict[str, int] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)

    def to_json(self) -> dict[str, Any]:
        return {
            "slug": self.game.slug,
            "created": self.created,
            "counts": self.counts,
            "warnings": self.warnings,
        }


def read_game_file(data: bytes) -> schema.GameFile:
    document = parse(data)
    if not isinstance(document, dict):
        raise Invalid(_("This is not a game file, which starts with the keys format, slug and name."))
    try:
        file = schema.file_shape().model_validate(document)
    except pydantic.ValidationError as error:
        raise Invalid(explain(error, schema.file_shape(), document)) from error
    _refuse_repeats(_("rarities are named"), (rarity.name for rarity in file.rarities or ()))
    _refuse_repeats(_("cards have the code"), (card.code for card in file.cards))
    _refuse_repeats(_("decks have the code"), (deck.code for deck in file.decks))
    _refuse_repeats(_("packs have the slug"), (pack.slug for pack in file.packs or ()))
    _refuse_repeats(_("boxes have the slug"), (box.slug for box in file.boxes))
    return file


def import_game(data: bytes, owner: User, dry_run: bool = False) -> Imported:
    return apply_game_file(read_game_file(data), owner, dry_run)


def upload_game(data: bytes, user: User, dry_run: bool = False) -> Imported:
    """`import_game` for a file that a user sends, who may not be allowed to create games."""
    file = read_game_file(data)
    if not user.games.filter(slug=file.slug).exists():
        require_may_create_games(user)
    return apply_game_file(file, user, dry_run)


@transaction.atomic
def apply_game_file(file: schema.GameFile, owner: User, dry_run: bool = False) -> Imported:
    """Creates the game, or updates the owner's. What the file leaves out is deleted; players keep theirs."""
    game = Game.objects.filter(slug=file.slug, owner=owner).first() or Game(owner=owner)
    result = Imported(game, created=game.pk is None)
    _fill(game, file, leave=schema.NOT_SETTINGS)
    _fill(game, file.rewards)
    if result.created:
        save_bare(game)
    with editing(game, owner) as edit:
        edit.note(_("Imported a game file"))
        edit.save(game)
        _load_keys(edit, file, early=True)
        gone = _import_rarities(edit, file)
        result.warnings += _import_cards(edit, file)
        for rarity in gone:
            edit.delete_rarity(rarity)
        _import_decks(edit, file)
        result.warnings += _import_packs(edit, file)
        _load_part_keys(edit, file)
        _load_keys(edit, file, early=False)
    result.counts = {
        "rarities": game.rarities.count(),
        "cards": len(file.cards),
        "decks": len(file.decks),
        "packs": game.pack_types.count(),
        "boxes": len(file.boxes),
    }
    for pack in game.pack_types.all():
        notes = (
            [f"{pack.name}: {warning}" for warning in pack.recipe.warnings] if pack.recipe else [pack.problem]
        )
        result.warnings += notes
    result.warnings += warnings_about(game)
    if dry_run:
        transaction.set_rollback(True)
    return result


def _load_keys(edit: Edit, file: schema.GameFile, early: bool) -> None:
    for key in keys_at("game"):
        if key.load and key.early == early and key.name in file.model_fields_set:
            key.load(edit, getattr(file, key.name))


def _load_part_keys(edit: Edit, file: schema.GameFile) -> None:
    for part, (_shape, identity, _most) in schema.PARTS.items():
        for key in keys_at(part):
            given = [each for each in getattr(file, part) or () if key.name in each.model_fields_set]
            if key.load and given:
                key.load(edit, {getattr(each, identity): getattr(each, key.name) for each in given})


def _refuse_repeats(what: str, keys: Iterable[str]) -> None:
    for key, count in Counter(keys).most_common(1):
        if count > 1:
            raise Invalid(f"{count} {what} “{key}”.")


def _fill(row: Row, section: pydantic.BaseModel, leave: Iterable[str] = ()) -> Row:
    """A section's keys are named as the model's fields are."""
    added = {key.name: key for key in keys_at(PLACES[type(row)])}
    for name, value in section:
        if name in leave or (name in added and (added[name].load or name not in section.model_fields_set)):
            continue
        column: Any = row._meta.get_field(name)
        if isinstance(column, PictureField) and name not in section.model_fields_set:
            continue  # a file written by hand holds no pictures, and must not wipe the uploaded ones
        if isinstance(column, PictureField) and value:
            try:
                value = from_data_uri(value)
            except ValidationError as error:
                raise Invalid.of_fields({name: error.messages}, _("In %s") % checks.title(row)) from error
        setattr(row, name, "" if value is None and not column.null else value)
    return row


def _import_rarities(edit: Edit, file: schema.GameFile) -> list[Rarity]:
    """Returns those that the file leaves out, which can go once their cards have moved."""
    stored = {rarity.name: rarity for rarity in edit.game.rarities.all()}
    if file.rarities is None:
        rarities = starter_rarities()
    else:
        rarities = [_fill(stored.get(each.name) or Rarity(), each, ["percent"]) for each in file.rarities]
        for rarity, each in zip(rarities, file.rarities, strict=True):
            rarity.percent = millionths(each.percent)
    for rarity in rarities:
        _take_over(rarity, stored.pop(rarity.name, None))
    edit.save_rarities(rarities)
    return list(stored.values())


def _take_over(row: Any, stored: Any) -> None:
    if stored:
        row.pk, row.position, row._state.adding = stored.pk, stored.position, False


def _import_cards(edit: Edit, file: schema.GameFile) -> list[str]:
    rarities = {rarity.name: rarity for rarity in edit.game.rarities.all()}
    named = [each.name for each in (starter_rarities() if file.rarities is None else file.rarities)]
    stored = {card.code: card for card in Card.with_retired.filter(game=edit.game)}
    cards = []
    for position, section in enumerate(file.cards):
        card = _fill(stored.get(section.code) or Card(), section, ["rarity"])
        card.position = position
        if section.rarity not in named:
            cause = _("In %(card)s: the game has no rarity “%(rarity)s”.")
            facts = {"card": checks.title(card), "rarity": section.rarity}
            raise Invalid(cause % facts + did_you_mean(section.rarity, named), "cards")
        card.rarity = rarities[section.rarity]
        cards.append(card)
    save_cards(edit, cards)
    codes = {card.code for card in cards}
    gone = [code for code in edit.game.cards.values_list("code", flat=True) if code not in codes]
    for start in range(0, len(gone), 10_000):
        edit.game.cards.filter(code__in=gone[start : start + 10_000]).update(retired=True)
    for sentence in (warnings := _left_out(_("cards"), gone)):
        edit.note(sentence)
    return warnings


def _import_decks(edit: Edit, file: schema.GameFile) -> None:
    stored = {deck.code: deck for deck in edit.game.decks.all()}
    decks = [_fill(stored.get(section.code) or Deck(), section) for section in file.decks]
    codes = {card.code for card in file.cards}
    for deck in decks:
        checks.check_deck(deck, codes)
        _take_over(deck, stored.pop(deck.code, None))
        edit.save(deck)
    for deck in stored.values():
        edit.delete(deck)
    edit.reorder(decks)


def _import_packs(edit: Edit, file: schema.GameFile) -> list[str]:
    composition_keys = set(Composition.model_fields)
    stored = {pack.slug: pack for pack in edit.game.pack_types.all()}
    packs = [standard_pack()] if file.packs is None else []
    for each in file.packs or ():
        packs.append(pack := _fill(stored.get(each.slug) or PackType(), each, composition_keys))
        pack.composition = each.stored()
    gone_packs = _save_all(edit, packs, edit.game.pack_types.all())
    by_slug = {pack.slug: pack for pack in packs}
    stored_boxes = {box.slug: box for box in edit.game.boxes.all()}
    boxes = [_fill(stored_boxes.get(section.slug) or Box(), section, ["pack"]) for section in file.boxes]
    for box, section in zip(boxes, file.boxes, strict=True):
        if section.pack not in by_slug:
            cause = _("In %(box)s: the game has no pack “%(pack)s”.") % {
                "box": checks.title(box),
                "pack": section.pack,
            }
            raise Invalid(cause + did_you_mean(section.pack, by_slug), "boxes")
        box.pack = by_slug[section.pack]
    gone_boxes = _save_all(edit, boxes, edit.game.boxes.all())
    return _left_out(_("pack types"), gone_packs) + _left_out(_("boxes"), gone_boxes)


def _save_all(edit: Edit, rows: Sequence[PackType | Box], current: Iterable[PackType | Box]) -> list[str]:
    """Returns the slugs of those that it deleted."""
    stored = {row.slug: row for row in current}
    for row in rows:
        _take_over(row, stored.pop(row.slug, None))
        edit.save(row)
    for row in stored.values():
        edit.delete(row)
    edit.reorder(rows)
    return list(stored)


def _left_out(parts: str, keys: list[str]) -> list[str]:
    if not keys:
        return []
    listed = ", ".join(keys[:10]) + (", …" if keys[10:] else "")
    sentence = _("Deleted %(count)d %(parts)s that the file leaves out (%(listed)s). Players keep theirs.")
    return [sentence % {"count": len(keys), "parts": parts, "listed": listed}]
