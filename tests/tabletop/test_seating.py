from collections import Counter
from datetime import timedelta

import pytest
from django.utils import timezone
from rest_framework.test import APIClient

from accounts.models import User
from collecting.editing.games import delete_game
from live.models import Event
from tabletop import limits
from tabletop.models import Piece, Table
from tabletop.tasks import sweep_tables
from tests.support.games import api_client
from tests.support.tables import AtTable, refusal

GONE = (404, "not_found")


@pytest.fixture
def table(ann, game):
    return AtTable.hosted_by(ann, game)


def names(table):
    return [seat["name"] for seat in table.get().json()["seats"]]


def lobby():
    return [(each["name"], each["players"]) for each in APIClient().get("/api/v1/tables/").json()["results"]]


def test_an_account_is_seated_by_its_first_move(table, bob):
    assert table.seen_by(bob).get().json()["seat"] is None
    assert refusal(table.seen_by(bob).client.get(table.events)) == (403, "forbidden")
    table.seen_by(bob).put_down()
    assert names(table) == ["ann", "bob"]
    assert refusal(table.seen_by(None).post("packs/", pack="standard")) == (401, "unauthenticated")


def test_at_an_unpublished_game_only_the_link_lets_anyone_in(make_game, creator, bob):
    game = make_game(published=False)
    assert refusal(api_client(bob).post("/api/v1/games/ember/tables/")) == GONE
    table = AtTable.hosted_by(creator, game)
    stranger = table.seen_by(bob)
    for response in (stranger.get(), stranger.post("seats/?invite=é"), stranger.client.get(table.events)):
        assert refusal(response) == GONE
    assert stranger.post(f"seats/?invite={table.state['invite']}").status_code == 201
    assert stranger.open(table.with_guest("Mira").put_down()).status_code == 201
    assert refusal(stranger.client.get("/api/v1/games/ember/wallet/")) == GONE
    assert refusal(table.patch(listed=True)) == (400, "invalid")


def test_a_table_is_not_reached_through_another_game(table, make_game):
    assert refusal(AtTable(table.client, make_game(slug="other"), table.state).get()) == GONE


def test_a_new_link_ends_the_old_one_and_only_the_host_sees_it(table, bob):
    guest = table.with_guest("Mira")
    start = guest.frames()[0].number
    invite = table.post("link/").json()["invite"]
    assert refusal(table.seen_by(bob).get()) == GONE
    assert refusal(table.seen_by(bob).post(f"seats/?invite={table.state['invite']}")) == GONE
    assert table.seen_by(bob).post(f"seats/?invite={invite}").status_code == 201
    assert invite in str(table.frames(start))
    assert invite not in str([guest.get().json(), guest.frames(), guest.frames(start)])
    assert names(guest) == ["ann", "Mira", "bob"]


def test_a_removed_player_needs_a_newer_link(table, bob):
    table.patch(listed=True)
    player = table.seen_by(bob)
    assert table.delete(f"seats/{player.post('seats/').json()['id']}/").status_code == 204
    assert names(table) == ["ann"]
    assert refusal(player.post("packs/", pack="standard")) == GONE
    assert refusal(player.client.get(table.events)) == GONE
    assert refusal(player.post(f"seats/?invite={table.state['invite']}")) == GONE
    assert player.post(f"seats/?invite={table.post('link/').json()['invite']}").status_code == 201


def test_a_player_may_leave_but_the_host_may_not(table):
    guest = table.with_guest("Mira")
    assert guest.delete(f"seats/{guest.seat['id']}/").status_code == 204
    assert refusal(table.delete(f"seats/{table.state['seat']}/")) == (403, "forbidden")
    assert names(table) == ["ann"]


def test_only_the_host_manages_the_table(table):
    guest, other = table.with_guest("Mira"), table.with_guest("Tom")
    attempts = [
        guest.delete(),
        guest.post("link/"),
        guest.patch(listed=True),
        guest.delete("pieces/"),
        guest.delete(f"seats/{other.seat['id']}/"),
    ]
    assert {refusal(response) for response in attempts} == {(403, "forbidden")}


def test_the_host_clears_and_closes_and_so_may_the_creator(table, ann, game, creator):
    table.open(table.put_down())
    assert table.delete("pieces/").status_code == 204
    assert not Piece.objects.exists()
    assert table.delete().status_code == 204
    assert refusal(table.get()) == GONE
    assert AtTable.hosted_by(ann, game).seen_by(creator).delete().status_code == 204


@pytest.mark.parametrize("name", ["", " \u200b ", "ANN", "x" * 31, "a\x07"])
def test_a_guest_needs_a_visible_name_of_their_own(table, name):
    response = table.seen_by(None).post("seats/", name=name)
    assert (refusal(response), list(response.json()["fields"])) == ((400, "invalid"), ["name"])


def test_the_lobby_holds_listed_tables_of_published_games(table, make_game, bob):
    assert lobby() == []
    table.patch(name="Box night", listed=True)
    table.with_guest("Mira")
    assert lobby() == [("Box night", 2)]
    make_game(published=False)
    assert lobby() == []
    make_game(published=True)
    table.patch(listed=False)
    assert lobby() == []
    assert refusal(table.seen_by(bob).get()) == GONE
    assert api_client(bob).get("/api/v1/games/ember/tables/").json()["results"] == []
    assert len(table.client.get("/api/v1/games/ember/tables/").json()["results"]) == 1


def test_a_deleted_games_tables_are_gone(table, game, creator):
    table.patch(listed=True)
    delete_game(game, creator)
    assert (refusal(table.get()), lobby()) == (GONE, [])


def test_idle_tables_expire(table, ann, game):
    busy = AtTable.hosted_by(ann, game)
    Table.objects.update(active_at=timezone.now() - limits.IDLE_LIFETIME + timedelta(minutes=5))
    busy.put_down()
    Table.objects.filter(pk=table.id).update(active_at=timezone.now() - limits.IDLE_LIFETIME)
    assert refusal(table.get()) == GONE
    sweep_tables()
    assert [str(each.pk) for each in Table.objects.all()] == [busy.id]
    assert Event.objects.get(channel=f"table:{table.id}").data == {"reason": "expired"}


def test_one_account_hosts_only_so_many_tables(table, monkeypatch):
    monkeypatch.setattr(limits, "MAX_TABLES_HOSTED", 1)
    assert refusal(table.client.post("/api/v1/games/ember/tables/")) == (409, "too_many_tables")


def test_a_rush_for_the_last_seats_keeps_the_cap(table, monkeypatch, race):
    monkeypatch.setattr(limits, "MAX_PLAYERS", 4)
    players = [table.seen_by(User.objects.create_user(f"p{n}")) for n in range(10)]
    responses = race([lambda player=player: player.post("seats/") for player in players])
    assert Counter(response.json().get("code") for response in responses) == {None: 3, "table_full": 7}
