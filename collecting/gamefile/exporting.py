"""Writes a game as a game file, from which the importer makes the same game again."""

from collections.abc import Callable, Collection, Iterable
from datetime import datetime
from typing import Any

from django.db import models
from django.db.models.fields.files import FieldFile

from boosters.exact import as_decimal
from collecting.gamefile import schema
from collecting.gamefile.inheriting import shortened
from collecting.gamefile.keys import Place, keys_at
from collecting.models import Card, Game, PackType
from collecting.models.visibility import previewing
from guards.images import PictureField, as_data_uri

Section = dict[str, Any]
# Written even at their defaults, because a reader looks for them.
ALWAYS_SHOWN = ("published", "currency", "starting_balance", "max_copies", "rewards", "cards")


@previewing()
def export_game(game: Game, picture: Callable[[str], str] | None = None) -> dict[str, Any]:
    """Return the game file, without the keys that are at their defaults.

    `picture` turns a picture's stored name into what the file says for it: by default, a data: URI.
    """
    picture = picture or _data_uri
    document = describe_game(game, picture)
    for part in schema.PARTS:
        document[part] = _without_defaults(part, document[part])
    packs = list(game.pack_types.all())
    # In a game without cards, a pack that names nothing is only waiting for them.
    broken = {
        pack.slug
        for pack in packs
        if pack.problem and (document["cards"] or set(pack.composition) - {"size"})
    }
    for section in document["packs"]:
        if section["slug"] in broken:
            section["broken"] = True
    named = {code for pack in packs for code in pack.composed.references().cards}
    deleted = Card.with_retired.filter(game=game, retired=True)
    bases = Card.with_retired.filter(game=game, variant_of__retired=True)
    for code, retired, base in bases.values_list("code", "retired", "variant_of__code"):
        if code in named or not retired:
            named.add(base)
    if named.intersection(deleted.values_list("code", flat=True)):
        cards = [card for card in _cards(game, deleted, picture) if card["code"] in named]
        document["deleted_cards"] = _without_defaults("cards", cards)
    return _without_defaults("game", [shortened(document, _defaults("cards"))])[0]


@previewing()
def describe_game(
    game: Game, picture: Callable[[str], str] = str, codes: Collection[str] | None = None
) -> dict[str, Any]:
    """Return the game in the game file's form with every key spelt out, and only these cards if given."""
    live = set(game.cards.values_list("code", flat=True))
    rarities = [(row, {"percent": as_decimal(row.percent)}) for row in game.rarities.all()]
    decks = [(row, {"cards": {c: n for c, n in row.cards.items() if c in live}}) for row in game.decks.all()]
    boxes = [(row, {"pack": row.pack.slug}) for row in game.boxes.select_related("pack")]
    packs = list(game.pack_types.all())
    wrappers = _sections(game, "packs", [(row, {}) for row in packs], picture)
    given = {
        "format": 1,
        "rewards": {key: getattr(game, key) for key in schema.Rewards.model_fields},
        "rarities": _sections(game, "rarities", rarities, picture),
        "packs": [wrapper | composition_of(pack) for wrapper, pack in zip(wrappers, packs, strict=True)],
        "boxes": _sections(game, "boxes", boxes, picture),
        "decks": _sections(game, "decks", decks, picture),
        "cards": _cards(
            game, game.cards.all() if codes is None else game.cards.filter(code__in=codes), picture
        ),
    }
    return _sections(game, "game", [(game, given)], picture)[0]


def composition_of(pack: PackType) -> dict[str, Any]:
    return pack.composed.model_dump(exclude_defaults=True)


def _data_uri(name: str) -> str:
    return as_data_uri(Card(art=name).art)


def _defaults(place: Place) -> dict[str, Any]:
    """Return each key of a section, in order, with its default. A pack's composition is not among them."""
    shape = (
        schema.GameFile if place == "game" else schema.Wrapper if place == "packs" else schema.PARTS[place][0]
    )
    own = {name: about.default for name, about in shape.model_fields.items() if name != "deleted_cards"}
    return own | {key.name: key.default for key in keys_at(place)}


def _without_defaults(place: Place, sections: list[Section]) -> list[Section]:
    defaults = {k: v for k, v in _defaults(place).items() if place != "game" or k not in ALWAYS_SHOWN}
    return [{k: v for k, v in each.items() if k not in defaults or v != defaults[k]} for each in sections]


def _cards(game: Game, cards: models.QuerySet[Card], picture: Callable[[str], str]) -> list[Section]:
    """Describe cards from their columns, since making a model of each takes several times as long."""
    elsewhere = {key.name for key in keys_at("cards") if key.export}
    names = [name for name in _defaults("cards") if name not in elsewhere]
    pictures = [name for name in names if isinstance(Card._meta.get_field(name), PictureField)]
    sections = []
    for values in cards.values_list(*("rarity__name" if name == "rarity" else name for name in names)):
        section = dict(zip(names, values, strict=True))
        sections.append(section | {name: picture(section[name]) for name in pictures if section[name]})
    return _finished(game, "cards", sections, picture)


def _sections(
    game: Game, place: Place, rows: Iterable[tuple[models.Model, Section]], picture: Callable[[str], str]
) -> list[Section]:
    """Describe each row by its fields, but for the values that come with it."""
    elsewhere = {key.name for key in keys_at(place) if key.export}
    names = [name for name in _defaults(place) if name not in elsewhere]
    sections = []
    for row, given in rows:
        own = {name: _plain(getattr(row, name), picture) for name in names if name not in given}
        sections.append({name: (given | own)[name] for name in names})
    return _finished(game, place, sections, picture)


def _finished(
    game: Game, place: Place, sections: list[Section], picture: Callable[[str], str]
) -> list[Section]:
    """Write empty texts as null, and add the keys that features keep in their own tables."""
    optional = [name for name, default in _defaults(place).items() if default is None]
    for section in sections:
        section.update({name: None for name in optional if section.get(name) == ""})
    for key in keys_at(place):
        found = key.export(game) if key.export else {}
        for section in sections:
            if key.export is None:
                value = section[key.name]
            else:
                value = found if place == "game" else found.get(section[schema.PARTS[place][1]], key.default)
            section[key.name] = _plain(value, picture)
    return sections


def _plain(value: Any, picture: Callable[[str], str]) -> Any:
    if isinstance(value, FieldFile):
        return picture(value.name) if value.name else None
    if isinstance(value, dict):
        return {key: _plain(inner, picture) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(inner, picture) for inner in value]
    return value.isoformat() if isinstance(value, datetime) else value
