"""Games that are by link or by invitation."""

from datetime import timedelta
from functools import partial

import pytest
from django.test import Client
from django.utils import timezone

from accounts.models import User
from collecting.events.relaying import player_channel
from collecting.gamefile.exporting import export_game
from collecting.invitations import inviting
from collecting.ledger import wallet_of
from collecting.models import ServerKey
from live.models import Event
from tabletop.hosting import open_table
from tabletop.models import Table
from tabletop.seating import Visitor, sit_down
from tests.support.economy import economy
from tests.support.games import api_client

API, PAGE = "/api/v1/games/ember/", "/games/ember/"


@pytest.fixture
def club(make_game):
    return economy(make_game, access="invite")


def browser_of(user):
    (client := Client()).force_login(user)
    return client


def listed_for(client):
    """Say whether the front page, the list of games and the two lobbies name the game."""
    places = ("/", "/api/v1/games/", "/tables/", "/api/v1/tables/")
    answers = [client.get(place) for place in places]
    assert {answer.status_code for answer in answers} == {200}
    return ["ember" in answer.text for answer in answers]


def test_a_game_by_link_is_open_to_all_and_listed_only_for_its_players(make_game, creator, ann):
    game = economy(make_game, access="link")
    open_table(game, creator, "Friday", listed=True)
    assert listed_for(Client()) == listed_for(browser_of(ann)) == [False] * 4
    assert "Friday" in Client().get(f"{PAGE}tables/").text
    assert browser_of(ann).get(PAGE).status_code == 200
    assert listed_for(browser_of(ann)) == [True] * 4


def test_access_travels_in_the_game_file_and_rest(club, make_game, creator):
    assert export_game(club)["access"] == "invite"
    assert economy(make_game).access == "invite"  # a file without the key leaves it
    assert api_client(creator).patch(API, {"access": "secret"}).status_code == 400
    assert api_client(creator).patch(API, {"access": "public"}).json()["access"] == "public"


def test_a_public_game_is_seen_without_a_query(make_game, ann, django_assert_num_queries):
    game = economy(make_game)
    with django_assert_num_queries(0):
        assert game.is_visible_to(ann)


def test_the_server_its_players_and_the_members_are_inside(club, ann, bob, creator):
    club.members.create(user=ann, role="designer")
    own = User.objects.create(username="own", home_game=club, external_id="1")
    assert not club.is_visible_to(bob)
    User.objects.create(username="linked", home_game=club, external_id="2", linked_account=bob)
    assert all(club.is_visible_to(each) for each in (creator, ann, own, bob))
    key = ServerKey.issue(game=club, name="key")[1]
    assert Client().get(API, headers={"Authorization": f"Bearer {key}"}).status_code == 200


def test_an_invitation_lets_in_as_many_as_it_says(club, creator, ann, bob):
    made = api_client(creator).post(f"{API}invitations/", {"uses": 1}).json()
    assert listed_for(browser_of(ann)) == [False] * 4
    assert browser_of(ann).get(PAGE).status_code == 404
    assert "Sign up to join" in Client().get(made["url"]).text
    for _click in range(2):
        assert browser_of(ann).post(made["url"]).url == PAGE
    assert listed_for(browser_of(ann))[:2] == [True, True]
    assert api_client(ann).get(f"{API}wallet/").status_code == 200
    assert api_client(bob).post(f"{API}acceptances/", {"key": made["key"]}).status_code == 404
    assert Client().get(made["url"]).status_code == 404
    [row] = api_client(creator).get(f"{API}invitations/").json()["results"]
    assert (row["used"], row["status"]) == (1, "used_up")


def test_an_invitation_ends(club, creator, ann):
    past = timezone.now() - timedelta(seconds=1)
    assert api_client(creator).post(f"{API}invitations/", {"expires_at": past.isoformat()}).status_code == 400
    invitation = club.invitations.create(expires_at=past)
    assert browser_of(ann).post(invitation.get_absolute_url()).status_code == 404


def test_the_last_place_goes_to_one_player(club, race, ann, bob):
    key = inviting.invite(club, None, uses=1).key
    clients = [api_client(who) for who in (ann, bob, ann)]
    answers = race([partial(client.post, f"{API}acceptances/", {"key": key}) for client in clients])
    assert [answer.status_code for answer in answers] in ([201, 404, 201], [404, 201, 404])
    assert inviting.admitted(club).count() == club.invitations.get().used == 1


@pytest.mark.parametrize("keep", [True, False])
def test_revoking_stops_the_link_and_may_put_its_players_out(club, creator, ann, bob, keep):
    invitation = inviting.invite(club, creator)
    assert api_client(ann).post(f"{API}acceptances/", {"key": invitation.key}).status_code == 201
    revoked = api_client(creator).post(
        f"{API}invitations/{invitation.pk}/revocation/", {"keep_players": keep}
    )
    assert revoked.json()["status"] == "revoked"
    assert api_client(ann).get(API).status_code == (200 if keep else 404)
    assert api_client(bob).post(f"{API}acceptances/", {"key": invitation.key}).status_code == 404


def test_someone_put_out_loses_their_seat_and_streams_and_needs_a_newer_link(
    club, creator, ann, django_capture_on_commit_callbacks
):
    old = inviting.invite(club, creator)
    inviting.accept(club, old.key, ann)
    table, hosted = open_table(club, creator, listed=True), open_table(club, ann)
    seat = sit_down(table, Visitor(ann))
    assert api_client(ann).get(f"{API}events/stream/").status_code == 200
    with django_capture_on_commit_callbacks(execute=True):
        assert api_client(creator).delete(f"{API}admissions/ann/").status_code == 204

    assert [each.user for each in table.seats.all()] == [creator]
    assert not Table.objects.filter(pk=hosted.pk).exists()
    assert seat.viewer in Event.objects.get(channel=table.channel, kind="end").views
    assert Event.objects.filter(channel=player_channel(wallet_of(club, ann).pk), kind="end").exists()
    for client in (Client(), browser_of(ann)):
        assert client.get(f"{table.get_absolute_url()}?invite={table.invite}").status_code == 404
    assert browser_of(ann).post(old.get_absolute_url()).status_code == 404
    assert browser_of(ann).post(inviting.invite(club, creator).get_absolute_url()).url == PAGE


def test_earlier_players_wait_outside_until_they_are_let_in(make_game, creator, ann, bob):
    game = economy(make_game)
    wallet_of(game, ann), wallet_of(game, bob)
    game = economy(make_game, access="invite")
    desk, owner = "/admin/games/ember/invitations/players/", browser_of(creator)
    assert not game.is_visible_to(ann)
    assert "2 earlier players have no invitation" in owner.get(desk).text
    owner.post(desk, {"name": "BOB"})
    assert game.is_visible_to(bob)
    owner.post(desk, {"remove": "bob"})
    owner.post(desk, {"earlier": "1"})
    assert (game.is_visible_to(ann), game.is_visible_to(bob)) == (True, False)
    assert "no account named" in owner.post(desk, {"name": "nobody"}, follow=True).text
