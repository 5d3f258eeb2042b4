"""Walks every route of a game that is by invitation, as those who have none."""

from dataclasses import replace

from collecting.models import Game
from tabletop.models import Table
from tests.support.neighbours.routes import calls
from tests.support.neighbours.walking import Walk
from tests.support.neighbours.world import World


def test_a_game_by_invitation_is_as_absent_as_one_that_never_was(make_game):
    world = World(make_game)
    Game.objects.filter(slug="hidden").update(published=True, access="invite")
    Table.objects.filter(game=world.hidden.game).update(listed=True, invite_only=False)
    walk = Walk(world)
    for call in calls(world.hidden):
        if call.path.startswith("/admin/"):  # for members alone, whatever the game's access
            continue
        if "/hidden/" in call.path:
            absent = replace(call, path=call.path.replace("/hidden/", "/absent/"))
            for caller in [world.stranger, world.player]:
                status = walk.intrude(caller, call).status
                walk.check(caller, call, status >= 300, f"answers {status}")
                walk.check(caller, call, status == walk.send(caller, absent).status_code, "gives it away")
        elif call.method == "GET":  # the site's lists and lobbies
            walk.intrude(world.player, call)
    assert not walk.faults, "\n".join(walk.faults)
