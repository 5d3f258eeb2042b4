"""Makes a game match a game file. What the file leaves out is deleted; players keep theirs."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

import pydantic
from django.db import models
from django.utils.translation import gettext as _

from boosters.composition import Composition
from boosters.exact import millionths
from boosters.validation import did_you_mean
from collecting.editing import Edit, checks
from collecting.editing.cards import save_cards
from collecting.editing.games import standard_pack, starter_rarities
from collecting.editing.variants import inherit
from collecting.gamefile import schema
from collecting.gamefile.keys import Place, keys_at
from collecting.models import Box, Card, Deck, Game, PackType, Rarity
from guards.images import PictureField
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


def fill_settings(game: Game, file: schema.GameFile) -> None:
    _fill(game, file, leave=schema.NOT_SETTINGS)
    _fill(game, file.rewards)


def apply(edit: Edit, file: schema.GameFile) -> list[str]:
    """Apply a file whose pictures are stored names. Return sentences about what was deleted."""
    game = edit.game
    game.refresh_from_db()
    fill_settings(game, file)
    edit.save(game)
    _load_keys(edit, file, early=True)
    gone = _import_rarities(edit, file)
    earlier_codes = set(game.cards.values_list("code", flat=True))
    warnings = _import_cards(edit, file)
    for rarity in gone:
        edit.delete_rarity(rarity)
    _import_decks(edit, file, earlier_codes)
    warnings += _import_packs(edit, file)
    _load_part_keys(edit, file)
    _load_keys(edit, file, early=False)
    return warnings


def _load_keys(edit: Edit, file: schema.GameFile, early: bool) -> None:
    for key in keys_at("game"):
        if key.load and key.early == early and key.name in file.model_fields_set:
            key.load(edit, getattr(file, key.name))


def _load_part_keys(edit: Edit, file: schema.GameFile) -> None:
    for part, (_shape, identity, _most) in schema.PARTS.items():
        for key in keys_at(part):
            listed = [*(getattr(file, part) or ()), *(file.deleted_cards if part == "cards" else ())]
            given = [each for each in listed if key.name in each.model_fields_set]
            if key.load and given:
                key.load(edit, {getattr(each, identity): getattr(each, key.name) for each in given})


def _fill(row: Row, section: pydantic.BaseModel, leave: Iterable[str] = ()) -> Row:
    """Copy a section's values to the fields of the same names."""
    added = {key.name: key for key in keys_at(PLACES[type(row)])}
    given = section.model_fields_set
    for name, value in section:
        if name in leave or (name in added and (added[name].load or name not in given)):
            continue
        column: Any = row._meta.get_field(name)
        if name not in given and (isinstance(column, PictureField) or name == "attributes"):
            continue  # a file that is older, or written by hand, must not wipe these
        setattr(row, name, "" if value is None and not column.null else value)
    return row


def _import_rarities(edit: Edit, file: schema.GameFile) -> list[Rarity]:
    """Save the file's rarities. Return those that it leaves out, which can go once their cards have moved."""
    stored = {rarity.name: rarity for rarity in edit.game.rarities.all()}
    if file.rarities is None:
        rarities = starter_rarities()
    else:
        rarities = [_fill(stored.get(each.name) or Rarity(), each, ["percent"]) for each in file.rarities]
        for rarity, each in zip(rarities, file.rarities, strict=True):
            rarity.percent = millionths(each.percent)
    for rarity in rarities:
        _take_over(rarity, stored.pop(rarity.name, None))
    # One that is about to go must not clash with a new one that differs from it only in case.
    taken = {rarity.name.casefold() for rarity in rarities}
    for rarity in stored.values():
        if rarity.name.casefold() in taken:
            edit.game.rarities.filter(pk=rarity.pk).update(name=f"{rarity.name[:80]} #{rarity.pk}")
    edit.save_rarities(rarities)
    return list(stored.values())


def _take_over(row: Any, stored: Any) -> None:
    if stored:
        row.pk, row.position, row._state.adding = stored.pk, stored.position, False


def _import_cards(edit: Edit, file: schema.GameFile) -> list[str]:
    rarities = {rarity.name: rarity for rarity in edit.game.rarities.all()}
    named = [each.name for each in (starter_rarities() if file.rarities is None else file.rarities)]
    stored = {card.code: card for card in Card.with_retired.filter(game=edit.game)}
    live = [code for code, card in stored.items() if not card.retired]
    codes = {section.code for section in file.cards}
    # A deleted card that this game has already is left as its players hold it.
    deleted = [section for section in file.deleted_cards if section.code not in stored]
    in_order = [code for code in stored if code in codes] == [section.code for section in file.cards]
    cards = []
    for position, section in enumerate([*file.cards, *deleted]):
        base = stored.get(getattr(section, "variant_of", None) or "")
        # A new variant also takes the pictures that its base has here and not in the file.
        card = stored.get(section.code) or (inherit(Card(), base) if base else Card())
        _fill(card, section, ["rarity"])
        edit.own_values[card.code] = section.model_fields_set
        if not in_order or card.pk is None:
            card.position = position
        if section.code in codes and section.rarity not in named:
            cause = _("In %(card)s: the game has no rarity “%(rarity)s”.")
            facts = {"card": checks.title(card), "rarity": section.rarity}
            raise Invalid(cause % facts + did_you_mean(section.rarity, named), "cards")
        card.rarity = rarities[section.rarity if section.rarity in named else named[0]]
        cards.append(card)
    save_cards(edit, cards)
    gone = [code for code in live if code not in codes]
    retired = gone + [section.code for section in deleted]
    for start in range(0, len(retired), 10_000):
        edit.game.cards.filter(code__in=retired[start : start + 10_000]).update(retired=True)
    for sentence in (warnings := _left_out(_("cards"), gone)):
        edit.note(sentence)
    return warnings


def _import_decks(edit: Edit, file: schema.GameFile, earlier_codes: set[str]) -> None:
    stored = {deck.code: deck for deck in edit.game.decks.all()}
    codes = {card.code for card in file.cards}
    decks = []
    for section in file.decks:
        deck = stored.pop(section.code, None) or Deck()
        # A file does not show a deck's deleted cards, which return to it when they are restored.
        hidden = {
            code: n for code, n in deck.cards.items() if code not in earlier_codes and code not in codes
        }
        checks.check_deck(_fill(deck, section), codes)
        deck.cards = deck.cards | hidden
        decks.append(edit.save(deck))
    for deck in stored.values():
        edit.delete(deck)
    edit.reorder(decks)


def _import_packs(edit: Edit, file: schema.GameFile) -> list[str]:
    stored = {pack.slug: pack for pack in edit.game.pack_types.all()}
    packs = [standard_pack()] if file.packs is None else []
    for each in file.packs or ():
        packs.append(_fill(stored.get(each.slug) or PackType(), each, {*Composition.model_fields, "broken"}))
        packs[-1].composition = each.stored()
    gone_packs = _save_all(edit, packs, edit.game.pack_types.all())
    by_slug = {pack.slug: pack for pack in packs}
    edit.saved_packs -= {by_slug[each.slug].pk for each in file.packs or () if each.broken}
    stored_boxes = {box.slug: box for box in edit.game.boxes.all()}
    boxes = [_fill(stored_boxes.get(section.slug) or Box(), section, ["pack"]) for section in file.boxes]
    for box, section in zip(boxes, file.boxes, strict=True):
        if section.pack not in by_slug:
            facts = {"box": checks.title(box), "pack": section.pack}
            cause = _("In %(box)s: the game has no pack “%(pack)s”.") % facts
            raise Invalid(cause + did_you_mean(section.pack, by_slug), "boxes")
        box.pack = by_slug[section.pack]
    gone_boxes = _save_all(edit, boxes, edit.game.boxes.all())
    return _left_out(_("pack types"), gone_packs) + _left_out(_("boxes"), gone_boxes)


def _save_all(edit: Edit, rows: Sequence[PackType | Box], current: Iterable[PackType | Box]) -> list[str]:
    """Save these rows and delete the game's others. Return the slugs of the deleted."""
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
