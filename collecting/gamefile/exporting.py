"""Writes a game as a game file, from which the importer makes the same game again."""

from datetime import datetime
from typing import Any

from django.db import models
from django.db.models.fields.files import FieldFile
from pydantic import BaseModel

from boosters.exact import as_decimal
from collecting.gamefile import schema
from collecting.gamefile.keys import Place, keys_at
from collecting.models import Game, PackType
from guards.images import as_data_uri

# Written even at their defaults, because a reader looks for them.
ALWAYS_SHOWN = ("published", "currency", "starting_balance", "max_copies", "rewards", "cards")


def export_game(game: Game) -> dict[str, Any]:
    cards = game.cards.select_related("rarity")
    codes = {card.code for card in cards}
    document = _section(
        schema.GameFile,
        game,
        format=1,
        rewards={key: getattr(game, key) for key in schema.Rewards.model_fields},
        rarities=[
            _section(schema.RaritySection, r, percent=as_decimal(r.percent)) for r in game.rarities.all()
        ],
        packs=[_section(schema.Wrapper, pack) | composition_of(pack) for pack in game.pack_types.all()],
        boxes=[
            _section(schema.BoxSection, box, pack=box.pack.slug) for box in game.boxes.select_related("pack")
        ],
        decks=[
            _section(schema.DeckSection, deck, cards={c: n for c, n in deck.cards.items() if c in codes})
            for deck in game.decks.all()
        ],
        cards=[_section(schema.CardSection, card, rarity=card.rarity.name) for card in cards],
    )
    _add_keys(game, "game", [game], [document])
    rows: dict[Place, Any] = {
        "rarities": game.rarities,
        "packs": game.pack_types,
        "boxes": game.boxes,
        "decks": game.decks,
        "cards": game.cards,
    }
    for part in schema.PARTS:
        _add_keys(game, part, rows[part].all(), document.get(part, []))
    return document


def _add_keys(game: Game, place: Place, rows: Any, sections: list[dict[str, Any]]) -> None:
    for key in keys_at(place):
        if key.export is None:
            values = [getattr(row, key.name) for row in rows]
        elif place == "game":
            values = [key.export(game)]
        else:
            found = key.export(game)
            values = [found.get(section[schema.PARTS[place][1]], key.default) for section in sections]
        for section, value in zip(sections, values, strict=True):
            if value != key.default and (value != "" or key.default is not None):
                section[key.name] = _plain(value)


def _plain(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _plain(inner) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(inner) for inner in value]
    return value.isoformat() if isinstance(value, datetime) else value


def composition_of(pack: PackType) -> dict[str, Any]:
    return pack.composed.model_dump(exclude_defaults=True)


def _section(shape: type[BaseModel], row: models.Model, **given: Any) -> dict[str, Any]:
    section = {}
    for key, about in shape.model_fields.items():
        value = given[key] if key in given else getattr(row, key)
        if isinstance(value, FieldFile):
            value = as_data_uri(value) if value else None
        if value == "":
            value = None
        if value != about.default or (key in ALWAYS_SHOWN and shape is schema.GameFile):
            section[key] = value
    return section
