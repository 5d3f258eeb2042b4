"""A program written against a release keeps working. See scripts/save-release."""

import gzip
import inspect
import json
from pkgutil import resolve_name

import pytest

from guards.shortcut import TokenShortcutMiddleware
from tests.support.release import RELEASES
from tests.support.surface import parts_of, surface


def lost_from_name(name, released):
    """A name may have become a forward, so it is looked up where the release had it."""
    try:
        thing = resolve_name(name)
    except (ImportError, AttributeError):
        return ["itself"]
    if inspect.isclass(thing):
        return [part for part in set(released) - set(parts_of(thing)) if not hasattr(thing, part)]
    parameters = inspect.signature(thing).parameters.values()
    added = [each for each in parameters if each.name not in released]
    required = [
        f"a default for {each.name}"
        for each in added
        if each.default is each.empty and each.kind not in (each.VAR_KEYWORD, each.VAR_POSITIONAL)
    ]
    by_place = [each.name for each in parameters if each.kind is each.POSITIONAL_OR_KEYWORD][: len(released)]
    moved = [] if by_place == released[: len(by_place)] else ["the order of its parameters"]
    return [*(part for part in released if part not in parts_of(thing)), *required, *moved]


@pytest.mark.parametrize("saved", sorted(RELEASES.glob("*.surface.json.gz")), ids=lambda path: path.name)
def test_every_released_name_route_field_and_flag_is_still_there(saved):
    today, lost = surface(), {}
    for what, parts in json.loads(gzip.decompress(saved.read_bytes())).items():
        if what.startswith("name "):
            lost[what] = lost_from_name(what.removeprefix("name "), parts)
        else:
            lost[what] = sorted(set(parts) - set(today[what])) if what in today else ["itself"]
    report = "\n".join(f"{what} lost {parts}" for what, parts in lost.items() if parts)
    assert not report, report


def test_the_released_shortcut_still_calls_a_view(db, rf):
    answer = TokenShortcutMiddleware.call_view(None, rf.get("/api/v1/games/"))
    assert (answer.status_code, json.loads(answer.content)["results"]) == (200, [])
