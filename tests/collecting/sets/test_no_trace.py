"""Walks every route of the site, looking for a set that is not out. A new route is walked unasked."""

import re
from dataclasses import replace

import pytest
from django.utils import timezone

from collecting.gamefile.exporting import export_game
from collecting.gamefile.importing import import_game
from guards.exact_json import dumps
from tests.support.neighbours.routes import calls
from tests.support.neighbours.walking import Walk
from tests.support.neighbours.world import Caller, World

SECRET = "qqtide"  # in every name and text, which no caller below ever sends
CODES = re.compile(r"(?<![\w-])(zq[12]|zq-(pack|box|deck|offer|quest))(?![\w-])")
SEARCH = "?q=tide&search=tide"
# What differs between two answers to the same call.
CHANGING = re.compile(r'nonce="[^"]*"|[\w-]{32,}|\d{4}-\d\d-\d\d[T ][\d:.]+|\d\d:\d\d')
# The paths and bodies that name a released part, and the unreleased one to name instead.
GUESSES = {"r2": "zq1", "standard": "zq-pack", "box": "zq-box", "rares": "zq-deck"}


def add_a_set(game):
    """Add a scheduled set, with everything that can hold its cards."""
    file = export_game(game)
    goods = {"cards": {"zq1": 1}, "packs": {"zq-pack": 1}, "boxes": {"zq-box": 1}, "decks": ["zq-deck"]}
    card = {"name": f"{SECRET} card", "set": SECRET, "text": SECRET, "type": SECRET, "cost": 1, "power": 1}
    added = {
        "sets": [{"name": SECRET, "releases_at": "2999-01-01T00:00:00Z"}],
        "cards": [
            card | {"code": "zq1", "rarity": "Rare", "attributes": {"faction": SECRET}},
            card | {"code": "zq2", "rarity": "Common", "artist": SECRET},
        ],
        "decks": [{"code": "zq-deck", "name": SECRET, "cards": {"zq1": 1, "r1": 1}}],
        "packs": [{"slug": "zq-pack", "name": SECRET, "cost": 1, "pool": {"set": SECRET}}],
        "boxes": [{"slug": "zq-box", "name": SECRET, "cost": 1, "pack": "zq-pack", "count": 2}],
        "offers": [{"slug": "zq-offer", "name": SECRET, "cost": 1, "goods": goods}],
        "quests": [{"slug": "zq-quest", "name": SECRET, "goal": "win_matches", "count": 1, "goods": goods}],
    }
    import_game(dumps(file | {key: [*file.get(key, []), *added[key]] for key in added}).encode(), game.owner)


def guessing(call, suffix=""):
    """Return the call as it would be made about the unreleased parts, or with a suffix about absent ones."""

    def swapped(value):
        if isinstance(value, dict):
            return {swapped(key) if key == "r2" else key: swapped(inner) for key, inner in value.items()}
        if isinstance(value, list):
            return list(map(swapped, value))
        return GUESSES[value] + suffix if value in GUESSES else value

    return replace(call, path="/".join(swapped(call.path.split("/"))), body=swapped(call.body))


@pytest.mark.second_database
def test_no_route_shows_a_trace_of_an_unreleased_set(make_game, monkeypatch):
    walk = Walk(world := World(make_game))
    # Or a player could come to count as away between two answers.
    now = timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: now)
    key, every = Caller.of(world.published.game), list(calls(world.published))
    reads = [call for call in every if call.method == "GET" and "/ember/" in call.path]
    outside = [call for call in every if not call.path.startswith("/admin/")]

    def ask(caller, call, *, sends_codes=False):
        answer = walk.ask(caller, call, rightful=True)
        named = SECRET in answer.text.lower() or (not sends_codes and CODES.search(answer.text))
        walk.check(caller, call, not named, "names the set")
        return answer.status, CHANGING.sub("", answer.text.partition("}")[2])  # without the headers

    before = [ask(world.victim, call) if call in reads else None for call in outside]
    add_a_set(world.published.game)
    # The owner looks first, so that anything cached for them is there to be served to others.
    assert sum(SECRET in walk.ask(world.creator, call, rightful=True).text for call in reads) > 10
    random = []
    for call, earlier in zip(outside, before, strict=True):
        answer, is_rest = ask(world.victim, call), call.path.startswith("/api/")
        if earlier and answer != earlier:  # as a count would make it
            walk.check(world.victim, call, answer != ask(world.victim, call), "has changed")
            random.append(call.path)
        if earlier and answer[0] == 200:
            ask(world.victim, replace(call, path=call.path + SEARCH))
        # The game's server can reach some routes that its players cannot.
        caller = key if is_rest and answer[0] == 403 else world.victim
        if caller is key:
            ask(key, call)
        if (guess := guessing(call)) != call:
            hidden, absent = (ask(caller, each, sends_codes=True) for each in (guess, guessing(call, "x")))
            walk.check(caller, guess, hidden[0] == absent[0], "confirms a guess")
    assert not walk.faults, "\n".join(walk.faults)
    assert len(random) < 10, random
