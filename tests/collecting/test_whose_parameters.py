"""A parameter that says whose or which is honoured or refused, never ignored."""

import pytest

from accounts.models import User
from collecting.members.membership import set_role
from shop.buying import buy
from shop.models import Purchase
from shop.opening import open_sealed
from tests.support.games import api_client, cards

API = "/api/v1/games/ember/"
PLAYERS_ROUTES = ["wallet/", "wallet/ledger/", "sealed/", "openings/", "collection/", "wishlist/", "crafts/"]


@pytest.fixture
def game(make_game, ann):
    game = make_game(
        starting_balance=100, cards=[*cards(), {"code": "x", "name": "X", "rarity": "Rare", "type": "Spell"}]
    )
    open_sealed(game, ann, [buy(game, ann, pack="standard", quantity=2)[1][0].pk])
    return game


def member(game, role):
    return set_role(game, User.objects.create_user(role), role, game.owner)[0].user


def test_owner_support_and_server_read_a_players_routes_and_others_are_refused(game, creator, ann, bob):
    own = api_client(ann)
    readers = [own, *map(api_client, (creator, member(game, "support"), game))]
    others = list(map(api_client, (bob, member(game, "designer"))))
    for route in PLAYERS_ROUTES:
        url = f"{API}{route}?player=Ann"
        assert [client.get(url).json() for client in readers] == [own.get(API + route).json()] * 4, route
        assert [client.get(url).status_code for client in others] == [404, 404], route
    for query in ("player=", "player=nobody", "player=ann&player=bob"):
        assert readers[1].get(f"{API}wallet/?{query}").status_code == 400
    assert readers[1].get(f"{API}duels/?player=ann").status_code == 403


def test_a_write_that_names_another_player_is_refused(game, creator, ann):
    order, owner = {"pack": "standard"}, api_client(creator)
    for query, body, how in (
        ("?player=ann", {}, "json"),
        ("", {"player": "ann"}, "json"),
        ("", {"player": "ann"}, None),
    ):
        assert owner.post(f"{API}purchases/{query}", order | body, format=how).status_code == 403
    assert owner.post(f"{API}purchases/", order | {"player": ["ann"]}, format="json").status_code == 400
    assert Purchase.objects.count() == 1
    assert (
        api_client(ann).post(f"{API}purchases/", order | {"player": "ann", "x": 1}, format="json").status_code
        == 201
    )


def test_a_route_with_no_use_for_one_refuses_it(game, creator, ann):
    owner = api_client(creator)
    report = {
        "external_id": "1",
        "against": "ai",
        "players": [{"player": "ann", "outcome": "win", "completed": True}],
    }
    for answer in (
        owner.get(f"{API}cards/?player=ann"),
        owner.get(f"{API}dashboard/?player=ann"),
        owner.get(f"{API}wallet/?owner=ann"),
        owner.patch(API, {"owner": "ann"}, format="json"),
        owner.post("/api/v1/games/", {"name": "New", "owner": "ann"}, format="json"),
        owner.post(f"{API}matches/", report | {"player": "ann"}, format="json"),
        owner.post(f"{API}grants/?player=ann", {"player": "creator", "currency": 1}, format="json"),
        owner.post(f"{API}server-keys/", {"name": "Key", "scope": "read"}, format="json"),
        owner.post("/api/v1/tokens/", {"name": "Token", "scopes": ["read"]}, format="json"),
    ):
        assert answer.status_code == 400, answer.request["PATH_INFO"]
    assert owner.patch(API, owner.get(API).json(), format="json").status_code == 200


def test_lists_are_narrowed(game, ann):
    client = api_client(ann)
    assert [card["code"] for card in client.get(f"{API}cards/?type=Spell").json()["results"]] == ["x"]
    assert [
        len(client.get(f"/api/v1/games/?owner={name}").json()["results"]) for name in ("creator", "ann")
    ] == [1, 0]
