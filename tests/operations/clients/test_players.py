"""A game's server makes players, acts for them, signs them in and erases them."""

import json
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from accounts.models import Token, User
from collecting.editing.games import delete_game
from collecting.ledger import wallet_of
from collecting.models import Wallet
from operations.clients.models import PlayerLink
from operations.clients.players import make_player
from operations.clients.tasks import sweep_clients
from tests.support.clients import Server, bearing
from tests.support.games import api_client

API = "/api/v1/games/ember/"
PACK = {"pack": "standard"}


@pytest.fixture
def game(make_game):
    return make_game(starting_balance=50)


@pytest.fixture
def server(game):
    return Server(game)


def code(response):
    return response.status_code, response.json().get("code")


def test_a_player_is_made_once_and_found_again(server, make_game, ann):
    first = server.post("players/", {"external_id": "steam:7656", "display_name": "ann"})
    again = server.post("players/", {"external_id": "steam:7656", "display_name": " <b>安\n🐉 "})
    name = first.json()["player"]
    assert (first.status_code, again.status_code, again.json()["player"]) == (201, 200, name)
    assert again.json()["balances"] == {"main": 50}
    assert server.post("players/", {"external_id": "steam:7656"}).json()["display_name"] == "<b>安 🐉"
    namesakes = {name, "ann", server.player("Steam:7656", "ann"), server.player(7656, "ann")}
    assert len(namesakes | {Server(make_game(slug="other")).player()}) == 5
    for body in ({}, {"external_id": ""}, {"external_id": "x" * 201}, {"external_id": ["a"]}):
        assert code(server.post("players/", body)) == (400, "invalid")


def test_two_first_requests_make_one_player(game, race):
    made = race([lambda: make_player(game, "steam:1")] * 4)
    assert sorted(new for _wallet, new in made) == [False, False, False, True]
    assert Wallet.objects.get(user__home_game=game).balance == 50


def test_the_name_works_in_its_game_alone(server, make_game, creator):
    name, other = server.player(), Server(make_game(slug="other"))
    match = {
        "external_id": "1",
        "against": "ai",
        "players": [{"player": name, "outcome": "win", "completed": True}],
    }
    for each, made, read in ((server, 201, 200), (other, 400, 400)):
        assert each.post("grants/", {"player": name, "currency": 1}).status_code == made
        assert each.post("matches/", match).status_code == made
        for route in ("wallet/", "collection/", "matches/", "events/"):
            assert each.get(f"{route}?player={name}").status_code == read, route
    assert server.get(f"players/{name}/").json()["display_name"] == "Ann"
    for route in (f"players/{name}/tokens/", f"players/{name}/sign-in-links/", f"purchases/?player={name}"):
        assert other.post(route, PACK).status_code == 404
    assert other.delete(f"players/{name}/").status_code == 404
    assert api_client(creator).put(f"{API}members/{name}/", {"role": "support"}).status_code == 400


def test_the_key_does_what_a_player_can(server, creator):
    name = server.player()
    whose, once = f"?player={name}", {"headers": {"Idempotency-Key": "a"}}
    bought = server.post(f"purchases/{whose}", PACK, **once).json()
    assert server.post(f"purchases/{whose}", PACK, **once).json() == bought
    assert server.post(f"openings/{whose}", {"sealed": [bought["sealed"][0]["id"]]}).status_code == 201
    assert server.post(f"player-decks/{whose}", {"name": "Mine"}).status_code == 201
    table = server.post(f"tables/{whose}").json()
    assert server.get(f"tables/{table['id']}/{whose}").json()["seats"][0]["name"] == "Ann"
    assert server.get(f"events/stream/{whose}").status_code == 200
    assert server.get(f"wallet/{whose}").json()["balance"] == 40
    assert code(server.post("purchases/", PACK)) == (400, "invalid")
    assert code(server.post(f"purchases/{whose}", PACK | {"player": "creator"})) == (400, "invalid")

    api_client(creator).put(f"{API}players/{name}/suspension/", {"reason": "Cheating"})
    assert code(server.post(f"purchases/{whose}", PACK)) == (403, "suspended")
    assert code(server.token(name).post(f"{API}purchases/", PACK)) == (403, "suspended")


def test_a_key_without_the_scope_cannot_spend(game, server, creator):
    name, owner = server.player(), api_client(creator)
    made = owner.post(f"{API}server-keys/", {"name": "Old"}).json()
    assert made["scopes"] == []
    for caller in (bearing(made["key"]), owner):
        for route in ("players/", f"players/{name}/tokens/", f"players/{name}/sign-in-links/"):
            assert caller.post(API + route, {"external_id": "x"}).status_code == 403
        assert caller.post(f"{API}purchases/?player={name}", PACK).status_code == 403
        assert caller.delete(f"{API}players/{name}/").status_code == 403
    for route in ("events/", "webhooks/"):
        assert (bearing(made["key"]).get(API + route).status_code, server.get(route).status_code) == (
            403,
            200,
        )
    scoped = owner.post(f"{API}server-keys/", {"name": "New", "scopes": ["players"]}).json()
    assert bearing(scoped["key"]).post(f"{API}purchases/?player={name}", PACK).status_code == 201
    assert owner.post(f"{API}server-keys/", {"name": "Bad", "scopes": ["admin"]}).status_code == 400


def test_a_valid_key_on_another_route_is_forbidden_and_not_unknown(server):
    for path in ("me/", "tokens/", "games/", "tables/"):
        assert code(server.client.get(f"/api/v1/{path}")) == (403, "forbidden")
    assert code(bearing("cgs_unknown").get("/api/v1/me/")) == (401, "unauthenticated")


def test_a_key_reaches_only_accounts_that_play_its_game_and_never_their_roles(game, server, creator, ann):
    assert server.post("players/ann/tokens/").status_code == 404
    assert server.post("purchases/?player=ann", PACK).status_code == 404
    User.objects.filter(pk=creator.pk).update(is_superuser=True)
    wallet_of(game, creator), wallet_of(game, ann)
    token = server.token("creator")
    assert token.get(f"{API}wallet/").status_code == 200
    assert token.get(f"{API}wallet/?player=ann").status_code == 404
    for path in (f"{API}server-keys/", f"{API}players/", "/api/v1/me/", "/api/v1/tokens/"):
        assert token.get(path).status_code == 403
    for route in ("sign-in-links/", "account-links/"):
        assert server.post(f"players/ann/{route}").status_code == 403
    assert server.get("players/ann/data/").status_code == server.delete("players/ann/").status_code == 403


def test_a_token_ends_with_its_time_or_its_key(server):
    name = server.player()
    short, long, browser = server.token(name), server.token(name), server.session(name)
    Token.objects.filter(digest=Token.digest_of(short.secret)).update(expires_at=timezone.now())
    assert code(short.get(f"{API}wallet/")) == (401, "token_expired")
    assert long.get(f"{API}wallet/").status_code == browser.get(f"{API}wallet/").status_code == 200
    assert server.post(f"players/{name}/tokens/", {"expires_in": 10**6}).status_code == 400
    server.key.delete()
    assert long.get(f"{API}wallet/").status_code == browser.get(f"{API}wallet/").status_code == 401


def test_its_own_players_see_an_unpublished_game(make_game):
    server = Server(make_game(published=False))
    name = server.player()
    assert server.token(name).get(f"{API}wallet/").status_code == 200
    assert server.session(name).get("/games/ember/packs/").status_code == 200


def test_a_sign_in_link_works_once(server, make_game):
    make_game(slug="ember-2")
    name, browser = server.player(display_name="Ann <3"), Client()
    url = server.link(name)
    assert Client().head(url).status_code == 200
    assert "Ann &lt;3" in browser.get(url, follow=True).text
    assert browser.get(url).url == "/games/ember/packs/"
    assert Client().get(url).status_code == 410
    for path in (
        "/games/ember-2/wallet/",
        "/accounts/tokens/",
        "/accounts/password/set/",
        "/admin/",
        "/create/",
    ):
        assert "login" in browser.get(path).url
    browser.post("/games/ember/sign-out/")
    assert browser.get(f"{API}wallet/").status_code == 401

    late = server.link(name)
    PlayerLink.objects.update(expires_at=timezone.now())
    assert Client().get(late).status_code == 410
    route = f"players/{name}/sign-in-links/"
    assert Client().get(server.post(route, {"page": "decks/"}).json()["url"]).url == "/games/ember/decks/"
    for page in ("../../admin/", "//elsewhere.example/", "https://elsewhere.example/"):
        assert server.post(route, {"page": page}).status_code == 400


def test_a_sign_in_link_asks_before_it_signs_an_account_out(server, client, bob):
    url = server.link(server.player())
    client.force_login(bob)
    assert "You are signed in as bob" in client.get(url).text
    assert client.get("/api/v1/me/").status_code == 200
    client.post(url)
    assert client.get("/api/v1/me/").status_code == 401
    assert client.get(f"{API}wallet/").status_code == 200


def test_erasing_leaves_nothing_of_the_person_and_whole_books(server):
    name = server.player()
    token, browser = server.token(name), server.session(name)
    token.post(f"{API}purchases/", PACK)
    data = json.loads(server.get(f"players/{name}/data/").getvalue())
    assert (data["account"]["external_id"], data["games_played"][0]["balance"]) == ("steam:7656", 40)

    assert server.delete(f"players/{name}/").status_code == 204
    assert server.delete(f"players/{name}/").status_code == 404
    assert token.get(f"{API}wallet/").status_code == browser.get(f"{API}wallet/").status_code == 401
    left = f"{list(User.objects.values())}{server.get('events/').text}"
    assert not any(word in left for word in ("steam", "Ann", name))
    assert server.post("players/", {"external_id": "steam:7656"}).status_code == 201
    call_command("audit")


def test_the_sweep_clears_what_expired_and_a_deleted_games_players(server, make_game, creator):
    name, doomed = server.player(), make_game(slug="doomed")
    server.token(name), server.link(name), Server(doomed).player("gone")
    for model in (Token, PlayerLink):
        model.objects.update(expires_at=timezone.now() - timedelta(days=2))
    token, url = server.token(name), server.link(name)
    delete_game(doomed, creator)
    sweep_clients()
    assert (Token.objects.count(), PlayerLink.objects.count()) == (1, 1)
    assert (token.get(f"{API}wallet/").status_code, Client().get(url).status_code) == (200, 302)
    assert list(User.objects.exclude(external_id="").values_list("username", flat=True)) == [name]
