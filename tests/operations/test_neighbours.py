"""Walks every route, and every form that its owner is shown, as each kind of neighbour.

A new route is walked without being listed. If it cannot be filled in, the test says what to add, in a
file of the feature's own under tests/support/neighbours/features.
"""

import logging
import re
from dataclasses import replace

import pytest

from tests.support.neighbours.features import listed
from tests.support.neighbours.routes import calls
from tests.support.neighbours.walking import Walk
from tests.support.neighbours.world import World

ID_IN_PATH = re.compile(r"/\d+[/-]|/[-0-9a-f]{36}/")
PRYING = "?player=vic&game=hidden&q=vic&app_label=tabletop&model_name=table&field_name=host"
# A 404 for everybody: they match nothing, need a secret, or ask for a challenge where the duel is private.
LEAD_NOWHERE = ("/nothing/", "/confirm-email/key/", "/metrics", "/accept/")
STAFF_MAY_USE = ("/admin/accounts/user/", "/admin/quotas/")  # to set plans and quotas


@pytest.fixture
def walk(make_game, caplog):
    walk = Walk(World(make_game))
    caplog.set_level(logging.DEBUG)
    yield walk
    logged = "".join(caplog.handler.format(record) for record in caplog.get_records("call"))
    assert not any(seed in logged for seed in walk.world.seeds)


def owners_calls(walk, things):
    """Every call, and what every form sends. A route must be there for someone, or it proves nothing."""
    world, found, forms = walk.world, list(calls(things)), {}
    for call in found:
        statuses = []
        for caller in world.rightful(call):
            if not statuses or statuses[-1] in (403, 404) or (call.method == "GET" and call.is_json):
                answer = walk.ask(caller, call, rightful=True)
                statuses.append(answer.status)
                for form in answer.page.calls() if answer.page else ():
                    forms.setdefault((form.path, *form.body, form.body.get("action")), form)
        is_there = set(statuses) - {401, 404} or call.path.endswith(LEAD_NOWHERE + listed("LEAD_NOWHERE"))
        walk.check(world.creator, call, is_there, f"was not filled in right: {statuses}")
    return found + list(forms.values())


@pytest.mark.second_database
@pytest.mark.timeout(900)
def test_no_neighbour_reads_or_changes_what_is_not_theirs(walk):
    world = walk.world
    for call in owners_calls(walk, world.published):
        # Pages take no key, so there its holder is also the stranger.
        rest, admin = call.path.startswith("/api/"), call.path.startswith("/admin/")
        pries = call.method == "GET" and "?" not in call.path
        prying = replace(call, path=call.path + PRYING * pries)
        for caller in [world.stranger] * rest + [world.player]:
            walk.intrude(caller, call)
        for caller in [world.rival, world.rival_key] + [world.staff] * (
            admin and not call.path.startswith(STAFF_MAY_USE)
        ):
            walk.intrude(caller, prying)
        if rest and pries:
            for caller in [world.rival, world.rival_key]:
                walk.intrude(caller, call)
        if "/ember/" in call.path or admin:
            for role in world.members:
                # A route that has no use for ?player= refuses it, which would hide what it shows without.
                for each in [call, prying] if pries and rest else [prying]:
                    walk.overstep(role, each)
        if "/ember/" in call.path and (call.body or ID_IN_PATH.search(call.path)):
            # The victims' ids, under a game that the caller runs.
            for caller in [world.rival] + [world.rival_key] * rest:
                walk.intrude(caller, replace(call, path=call.path.replace("/ember/", "/rival/")))
    assert not walk.faults, "\n".join(walk.faults)


def test_an_unpublished_game_is_as_absent_as_one_that_never_was(walk):
    world = walk.world
    for call in calls(world.hidden):
        if "/hidden/" in call.path:
            absent = replace(call, path=call.path.replace("/hidden/", "/absent/"))
            for caller in [world.rival, world.rival_key] + [world.stranger, world.player] * call.is_json:
                status = walk.intrude(caller, call).status
                walk.check(caller, call, status >= 300, f"answers {status}")
                walk.check(caller, call, status == walk.send(caller, absent).status_code, "gives it away")
        elif call.route.endswith("game-files/"):
            walk.intrude(world.rival, call)
    assert not walk.faults, "\n".join(walk.faults)


def test_the_walk_notices_a_route_that_forgets_to_check(walk, monkeypatch):
    monkeypatch.setattr("collecting.models.Game.is_run_by", lambda game, user: True)
    monkeypatch.setattr("collecting.models.sealed.commitment", lambda seed: seed)
    for call in calls(walk.world.published):
        if call.path.endswith(("/grants/", "/cards/r2/", "/sealed/")):
            walk.intrude(walk.world.player, call)
            for role in walk.world.members:
                walk.overstep(role, call)
    roles = "designer, shows another role's", "designer, changes another", "support, changes another"
    for fault in ("shows something private", "'Grant", "'Card", "shows a seed", *roles):
        assert fault in "".join(walk.faults)
