"""Writes a game as a game file, from which the importer makes the same game again."""

from typing import Any

from django.db import models
from django.db.models.fields.files import FieldFile
from pydantic import BaseModel

from boosters.exact import as_decimal
from collecting.gamefile import schema
from collecting.models import Game, PackType
from guards.images import as_data_uri

# Written even at their defaults, because a reader looks for them.
ALWAYS_SHOWN = ("published", "currency", "starting_balance", "max_copies", "rewards", "cards")


def export_game(game: Game) -> dict[str, Any]:
    cards = game.cards.select_related("rarity")
    codes = {card.code for card in cards}
    return _section(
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
