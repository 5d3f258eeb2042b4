"""Says in words how two values differ, for the change log and an import's diff."""

import re
from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from django.utils.text import Truncator
from django.utils.translation import gettext as _

LONGEST = 5000
MOST_FIELDS = 200
_NAMING_KEYS = ("slug", "code", "name", "card", "deck", "rarity", "style", "tier")
_PICTURE = re.compile(r"([0-9a-f]{6})[0-9a-f]{58}\w*\.webp")


def differences(before: Mapping[str, Any], after: Mapping[str, Any]) -> dict[str, list[str]]:
    """Return {field: [before, after]}. An inner value is named by its path: "tiers / Rare / percent"."""
    found: dict[str, list[str]] = {}
    _walk(dict(before), dict(after), (), found)
    if len(found) > MOST_FIELDS:
        return dict(list(found.items())[:MOST_FIELDS]) | {
            _("other values"): ["", str(len(found) - MOST_FIELDS)]
        }
    return found


def _walk(before: Any, after: Any, path: tuple[str, ...], found: dict[str, list[str]]) -> None:
    if before == after:
        return
    old, new = _members(before), _members(after)
    if old is not None and new is not None and old != new:
        for key in old | new:
            if len(path) > 0 and (key not in old or key not in new):
                found[" / ".join((*path, key))] = [_words(old.get(key)), _words(new.get(key))]
            else:
                _walk(old.get(key), new.get(key), (*path, key), found)
    elif isinstance(before, list) and isinstance(after, list) and len(before + after) > 20:
        # Of a long list, such as a hand-picked pool, only what left and what came.
        was, now = (dict.fromkeys(map(_words, items)) for items in (before, after))
        found[" / ".join(path)] = [
            _words([x for x in was if x not in now]),
            _words([x for x in now if x not in was]),
        ]
    else:
        found[" / ".join(path)] = [_words(before), _words(after)]


def _members(value: Any) -> dict[str, Any] | None:
    """Return a group's or a list of groups' members by name, or None for any other value."""
    if value is None or isinstance(value, dict):
        return value or {}
    if not (isinstance(value, list) and all(isinstance(item, dict) for item in value)):
        return None
    members: dict[str, Any] = {}
    for number, item in enumerate(value, 1):
        name = next((_words(item[key]) for key in _NAMING_KEYS if item.get(key)), str(number))
        members[f"{name} ({number})" if name in members else name] = item
    return members


def _words(value: Any) -> str:
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    if isinstance(value, dict):
        text = "; ".join(f"{key} {_words(inner)}" for key, inner in value.items())
    elif isinstance(value, list):
        text = ", ".join(f"({_words(item)})" if isinstance(item, dict) else _words(item) for item in value)
    elif isinstance(value, Decimal):
        text = f"{value:f}"
    else:
        text = "" if value is None else str(value)
    if picture := _PICTURE.fullmatch(text):
        return _("picture %s") % picture[1]
    return text if len(text) <= LONGEST else Truncator(text).chars(LONGEST)
