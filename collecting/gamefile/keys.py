"""Lets a feature add keys to the game file, and warnings to every import.

Put the calls in a module named `game_file.py`, in an app or in a folder directly inside one. It is found by
that name. Each key is then validated, exported, imported, published in the JSON Schema, shown in an import's
diff and put back by an undo. A file without the key leaves that part of the game as it is.

    # A field of the same name on Game, Rarity, Card, Deck, PackType or Box:
    add_field("game", "duel", bool, default=True)
    add_field("packs", "starts_at", AwareDatetime | None, default=None)

    # A top-level key that is stored in any other way:
    add_key("offers", list[OfferSection], default=[], export=export_offers, load=load_offers)

    # A key on each pack, box, card, deck or rarity that is stored in any other way:
    add_part_key("boxes", "stock", Amount | None, default=None, export=export_stock, load=load_stock)

Build shapes from `schema.Section`, `Slug`, `Amount` and the like: YAML's scalars arrive as text. An export
returns plain data (times may be `datetime`), and loading that must give the same export again. Give the items
of a list a `slug`, `code` or `name`, by which the diff follows them. Refuse bad values with `Invalid`.
A `schema.Picture` is exported as the model's file field itself, and reaches `load` as its stored name.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from collecting.editing import Edit
from collecting.models import Game
from guards.features import feature_modules

Part = Literal["rarities", "cards", "decks", "packs", "boxes"]
Place = Part | Literal["game"]


@dataclass(frozen=True)
class Key:
    place: Place
    name: str
    shape: Any
    default: Any
    # A model's own field has neither of these two.
    export: Callable[[Game], Any] | None = None
    load: Callable[[Edit, Any], None] | None = None
    early: bool = False


@dataclass
class Additions:
    keys: list[Key] = field(default_factory=list)
    warnings: list[Callable[[Game], list[str]]] = field(default_factory=list)


_added = Additions()


def add_field(place: Place, name: str, shape: Any, *, default: Any) -> None:
    """Add a key that is a field of the same name on the model. An export leaves out the default."""
    _added.keys.append(Key(place, name, shape, default))


def add_key(
    name: str,
    shape: Any,
    *,
    default: Any,
    export: Callable[[Game], Any],
    load: Callable[[Edit, Any], None],
    early: bool = False,
) -> None:
    """Add a top-level key. `load` makes the game match the validated value, deleting what that leaves out.

    It runs after the cards, packs and boxes are saved, or with `early` before them. `default` is what
    `export` returns for a game that does not use the feature, and is left out of exported files.
    """
    _added.keys.append(Key("game", name, shape, default, export, load, early))


def add_part_key(
    place: Part,
    name: str,
    shape: Any,
    *,
    default: Any,
    export: Callable[[Game], Mapping[str, Any]],
    load: Callable[[Edit, dict[str, Any]], None],
) -> None:
    """Add a key to each item of a list. Both functions deal in {slug, code or rarity's name: value}.

    `export` may leave out items at the default. `load` gets those that give the key, once all are saved.
    """
    _added.keys.append(Key(place, name, shape, default, export, load))


def add_warnings(check: Callable[[Game], list[str]]) -> None:
    """Add to every import's report the sentences that `check` returns for the game as imported."""
    _added.warnings.append(check)


def additions() -> Additions:
    """Import every app's `game_file` modules, and return what they added."""
    feature_modules("game_file")
    return _added


def keys_at(place: Place) -> list[Key]:
    return [key for key in additions().keys if key.place == place]


def warnings_about(game: Game) -> list[str]:
    return [sentence for check in additions().warnings for sentence in check(game)]
