"""A server-owned player moves to a site account."""

import json
from contextlib import suppress
from functools import partial

import pytest
from django.core.management import call_command
from django.test import Client

from accounts.models import User
from collecting.ledger import wallet_of
from collecting.models import Wallet
from guards.refusals import Busy
from operations.account.deleting import delete_account
from operations.clients.linking import link_account
from operations.clients.links import LinkSpent, Purpose, find_link
from operations.desk import mass_grants
from operations.desk.tasks import work_on_mass_grant
from shop.models import Sealed
from tests.support.clients import Server
from tests.support.games import api_client

API = "/api/v1/games/ember/"
PACK = {"pack": "standard"}


@pytest.fixture
def game(make_game):
    return make_game(starting_balance=50)


@pytest.fixture
def server(game):
    return Server(game)


@pytest.fixture
def name(server):
    """A player with 20 gold, an opened pack, two sealed ones, a deck and a table."""
    name = server.player()
    sealed = server.post(f"purchases/?player={name}", PACK | {"quantity": 3}).json()["sealed"]
    server.post(f"openings/?player={name}", {"sealed": [sealed[0]["id"]]})
    server.post(f"player-decks/?player={name}", {"name": "Mine"})
    server.post(f"tables/?player={name}")
    return name


def belongings(client):
    routes = ("wallet/", "journal/", "collection/", "sealed/", "openings/", "player-decks/")
    return [client.get(API + route).json() for route in routes]


@pytest.mark.parametrize("has_looked_in", [False, True])
def test_everything_moves_and_nothing_is_doubled(server, name, client, bob, has_looked_in):
    token, browser, url = server.token(name), server.session(name), server.link(name, "account")
    before = belongings(token)
    assert "login" in browser.post(url).url  # The player's own session is no account.
    client.force_login(bob)
    if has_looked_in:
        client.get("/games/ember/")
    assert ("unused starting gifts" in client.get(url).text) is has_looked_in
    assert token.get(f"{API}wallet/").status_code == 200  # Looking is no consent.

    assert client.post(url).url == "/games/ember/"
    assert belongings(api_client(bob)) == belongings(server.token(name)) == before
    assert api_client(bob).get(f"{API}tables/").json()["results"][0]["host"] == "bob"
    assert [each["player"] for each in server.get("players/").json()["results"]] == ["bob"]
    assert token.get(f"{API}wallet/").status_code == browser.get(f"{API}wallet/").status_code == 401
    assert client.post(url).status_code == 410
    again = server.post("players/", {"external_id": "steam:7656"})
    assert (again.status_code, again.json()["player"], again.json()["linked"]) == (200, "bob", True)
    [event] = server.get("events/?type=player.linked").json()["results"]
    assert (event["player"], event["external_id"], event["data"]) == ("bob", "steam:7656", {"was": name})
    assert server.post(f"purchases/?player={name}", PACK).json()["balance"] == 10
    assert server.post(f"players/{name}/sign-in-links/").status_code == 403
    call_command("audit")


def test_an_account_that_has_played_is_refused_and_both_stay_whole(server, name, client, bob, ann):
    own, token, url = api_client(bob), server.token(name), server.link(name, "account")
    own.post(f"{API}purchases/", PACK)
    before = belongings(own), belongings(token)
    client.force_login(bob)
    for answer in (client.get(url), client.post(url)):
        assert answer.status_code == 409 and "two cannot be merged" in answer.text
    assert (belongings(own), belongings(token)) == before
    client.force_login(ann)
    assert client.post(url).status_code == 302


def test_one_kind_of_link_is_not_the_other(server, name, client, bob):
    client.force_login(bob)
    sign_in, account = (server.link(name, kind).split("/")[-2] for kind in ("sign-in", "account"))
    assert client.post(f"/accounts/link/{sign_in}/").status_code == 410
    assert Client().get(f"/games/ember/sign-in/{account}/").status_code == 410


def test_a_request_that_began_before_the_link_makes_no_second_wallet(game, server, name, client, bob):
    player = User.objects.get(username=name)
    client.force_login(bob)
    client.post(server.link(name, "account"))
    with pytest.raises(Busy):
        wallet_of(game, player)
    assert not player.wallets.exists()


def test_two_accounts_and_a_purchase_at_once(server, name, ann, bob, race):
    links = [find_link(server.link(name, "account").split("/")[-2], Purpose.LINK_ACCOUNT) for _ in "ab"]

    def agree(link, account):
        with suppress(LinkSpent):
            link_account(link, account)
            return account

    buy = partial(server.post, f"purchases/?player={name}", PACK)
    *agreed, bought = race([partial(agree, links[0], ann), partial(agree, links[1], bob), buy])
    assert agreed.count(None) == 1 and bought.status_code in (201, 503)
    wallet, extra = Wallet.objects.get(), bought.status_code == 201
    assert wallet.user == User.objects.get(username=name).linked_account
    assert (wallet.balance, Sealed.objects.count()) == (20 - 10 * extra, 3 + extra)


@pytest.mark.parametrize("by", ["the server", "the account"])
def test_the_games_id_can_be_erased_after_linking(server, name, client, bob, by):
    client.force_login(bob)
    client.post(server.link(name, "account"))
    exported = json.loads(client.get("/api/v1/me/data/").getvalue())["linked_players"]
    assert exported == [{"game": "ember", "external_id": "steam:7656", "display_name": "Ann"}]
    token = server.token(name)
    if by == "the server":
        assert server.delete(f"players/{name}/").status_code == 204
        assert client.get(f"{API}wallet/").json()["balance"] == 20
    else:
        delete_account(bob)
    assert "steam" not in str(list(User.objects.values()))
    assert token.get(f"{API}wallet/").status_code == 401
    assert server.post("players/", {"external_id": "steam:7656"}).status_code == 201


@pytest.mark.parametrize("taken_back", [False, True])
def test_a_mass_grant_does_not_stand_in_the_way(game, server, name, client, bob, taken_back):
    client.force_login(bob)
    client.get("/games/ember/")
    job = mass_grants.start(
        game, {"currency": {"main": 5}, "packs": {"standard": 1}}, game.owner, reason="Hi"
    )
    work_on_mass_grant(job.pk)
    if taken_back:
        work_on_mass_grant(mass_grants.reverse_all(job, game.owner).pk)
    assert wallet_of(game, bob).journal.filter(kind__in=["grant", "reversal"]).count() == 1 + taken_back
    assert client.post(server.link(name, "account")).url == "/games/ember/"
    assert wallet_of(game, bob).balance == (20 if taken_back else 25)
    call_command("audit")
