"""Tries a change that is not saved: a whole game file, or only those of its keys that should differ."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from collecting.editing import editing
from collecting.editing.transactions import game_transaction
from collecting.gamefile import schema
from collecting.gamefile.applying import apply
from collecting.gamefile.exporting import export_game
from collecting.gamefile.importing import validated
from collecting.gamefile.pictures import store_pictures
from collecting.gamefile.syntax import parse
from collecting.models import Game
from guards.refusals import Invalid

IDENTITIES = ("slug", "code", "name")  # an item of a list is known by the first of these that it has


def read_change(text: str) -> dict[str, Any]:
    """Parse a change from YAML or JSON. Empty text changes nothing."""
    change = parse(text.encode()) if text.strip() else None
    if not isinstance(change, dict | None):
        raise Invalid(_("A change is keys of the game file, such as “daily_reward_cap: 200”."), "change")
    return change or {}


def merged(document: dict[str, Any], change: dict[str, Any]) -> dict[str, Any]:
    """Lay a change over a game file. Rewards are merged, lists item by item, and other keys replaced."""
    result = dict(document)
    for key, value in change.items():
        before = document.get(key)
        if key == "rewards" and isinstance(value, dict) and isinstance(before, dict):
            result[key] = before | value
        elif _is_items(value) and value and _is_items(before):
            result[key] = _merged_items(before or [], value)
        else:
            result[key] = value
    return result


def _is_items(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(item, dict) for item in value)


def _merged_items(stored: list[dict[str, Any]], changes: list[dict[str, Any]]) -> list[dict[str, Any]]:
    def identity(item: dict[str, Any]) -> str:
        return str(next((item[key] for key in IDENTITIES if key in item), ""))

    items = {identity(item): item for item in stored}
    for change in changes:
        items[identity(change)] = items.get(identity(change), {}) | change
    return list(items.values())


def changed_file(game: Game, text: str) -> schema.GameFile:
    """Return the game file with the change made. One with the key `format` stands for the whole game."""
    change = read_change(text)
    whole = change if "format" in change else merged(export_game(game, picture=lambda name: ""), change)
    return validated(whole | {"slug": game.slug})


@contextmanager
def as_if_saved(game: Game, text: str) -> Iterator[Game]:
    """Yield the game with the change imported, and then roll it all back, as an import's preview does."""
    file = store_pictures(changed_file(game, text), None, dry_run=True)
    with game_transaction(game):
        with editing(Game.objects.get(pk=game.pk), None) as edit:
            apply(edit, file)
        yield Game.objects.get(pk=game.pk)
        transaction.set_rollback(True)
