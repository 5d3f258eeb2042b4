from datetime import timedelta

import pytest
from django.utils import timezone

from collecting.gamefile.importing import upload_game
from collecting.ledger import wallet_of
from collecting.models import Suspension
from collecting.suspensions import Suspended, is_suspended
from matches.duels.playing import current_duel
from matches.duels.starting import start_duel
from operations.desk.suspending import lift, suspend
from tests.support.admin import EMBER, signed_in, submit
from tests.support.economy import economy
from tests.support.games import api_client
from tests.support.neighbours.routes import calls
from tests.support.neighbours.walking import Walk
from tests.support.neighbours.world import World

GAME = "/api/v1/games/ember/"
ORDER = {"pack": "standard"}


def test_a_suspension_tells_why_holds_in_one_game_and_ends(make_game, creator, ann):
    game, _other = economy(make_game), economy(make_game, slug="other")
    start_duel(wallet_of(game, ann), "queue", None)
    desk, player, route = api_client(creator), api_client(ann), GAME + "players/ann/suspension/"
    assert desk.put(route, {"reason": "x", "ends_at": "2001-01-01T00:00Z"}).status_code == 400
    assert (
        desk.put(route, {"reason": "<Botting>", "ends_at": timezone.now() + timedelta(1)}).status_code == 200
    )
    refused = player.post(GAME + "purchases/", ORDER)
    assert (refused.status_code, refused.json()["code"], refused.json()["reason"]) == (
        403,
        "suspended",
        "<Botting>",
    )
    assert "The reason: &lt;Botting&gt;" in signed_in(ann).get("/games/ember/packs/").text
    assert player.get(GAME + "wallet/").status_code == 200 and not current_duel(wallet_of(game, ann))
    assert player.post("/api/v1/games/other/purchases/", ORDER).status_code == 201
    assert [row["player"] for row in desk.get(GAME + "players/?suspended=true").json()["results"]] == ["ann"]

    end = Suspension.objects.get().ends_at
    submit(signed_in(creator), f"{EMBER}players/{wallet_of(game, ann).pk}/suspend/", {"reason": "Reworded"})
    assert Suspension.objects.values_list("reason", "ends_at").get() == ("Reworded", end)
    Suspension.objects.update(ends_at=timezone.now())
    assert player.post(GAME + "purchases/", ORDER).status_code == 201
    desk.put(route, {"reason": "Again"})
    assert is_suspended(game, ann)
    assert desk.delete(route).status_code == 204 and not is_suspended(game, ann)
    assert game.changes.latest("id").summary == "Lifted the suspension of ann"


def test_support_cannot_lift_their_own_suspension_and_nobody_suspends_the_owner(game, creator, ann):
    game.members.create(user=ann, role="support")
    suspend(game, ann, creator, reason="Cheating")
    assert api_client(ann).delete(GAME + "players/ann/suspension/").status_code == 403
    codes = [
        api_client(who).put(GAME + "players/creator/suspension/", {"reason": "x"}).status_code
        for who in (ann, creator)
    ]
    assert codes == [403, 400]


def test_every_write_of_a_suspended_player_is_refused_on_every_route(make_game):
    """A new route is walked without being listed."""
    world = World(make_game)
    walk, things = Walk(world), world.published
    writes = [call for call in calls(things) if call.method != "GET" and "/games/ember/" in call.path]
    # They must still be able to sign in, to read the reason, and to sign out.
    writes = [call for call in writes if "/sign-in/" not in call.path and "/sign-out/" not in call.path]
    allowed = [
        call for call in writes if walk.ask(world.victim, call, rightful=True).status not in (403, 404, 405)
    ]
    Suspension.objects.create(wallet=things.wallet, reason="Botting", by=things.game.owner)
    answers = {f"{call.method} {call.route}": walk.ask(world.victim, call, rightful=True) for call in allowed}
    assert [
        route for route, answer in answers.items() if answer.status != 403 or "Botting" not in answer.text
    ] == []
    assert len(allowed) > 30


def test_a_suspended_member_reads_on_and_changes_nothing(game, creator, ann, bob):
    game.members.create(user=ann, role="support")
    game.members.create(user=bob, role="designer")
    for member in (ann, bob):
        suspend(game, member, creator, reason="Cheating")
    refusals = [
        api_client(ann).post(GAME + "grants/", {"player": "ann", "currency": 5}),
        api_client(bob).patch(GAME, {"name": "Mine"}),
        signed_in(bob).post(f"{EMBER}settings/", {"name": "Mine"}),
    ]
    assert [(each.status_code, "Cheating" in each.text) for each in refusals] == [(403, True)] * 3
    with pytest.raises(Suspended):
        upload_game(b"format: 1\nslug: ember\nname: Mine\n", bob)
    assert signed_in(bob).get(f"{EMBER}settings/").status_code == 200
    lift(game, bob, creator)
    assert api_client(bob).patch(GAME, {"name": "Mine"}).status_code == 200
