from datetime import timedelta

import pytest
from django.db import IntegrityError
from django.db.models import F
from rest_framework.test import APIClient

from accounts.models import User
from collecting.ledger import Entry, Reason, lock_wallet, record, wallet_of
from guards.limits import MAX_BALANCE
from matches.models import Match, Reward
from matches.rewards import pending_rewards
from matches.tasks import pay_rewards
from tests.support.duels import MATCHES, report, settled
from tests.support.games import api_client

REWARDS = {"win_vs_ai": 30, "win_vs_players": 50, "lose_vs_ai": 7, "lose_vs_players": 11}
ANN_WINS = {"player": "ann", "outcome": "win", "completed": True}


@pytest.fixture
def server(game):
    return api_client(game)


@pytest.mark.parametrize("completed", [True, False])
@pytest.mark.parametrize(
    ("against", "outcome", "amount"),
    [
        ("ai", "win", 30),
        ("ai", "lose", 7),
        ("ai", "draw", 7),
        ("players", "win", 50),
        ("players", "lose", 11),
        ("players", "draw", 11),
    ],
)
def test_every_cell_of_the_reward_table(make_game, ann, against, outcome, amount, completed):
    game = make_game(rewards=REWARDS)
    players = [{"player": "ann", "outcome": outcome, "completed": completed}]
    response = api_client(game).post(MATCHES, {"external_id": "m", "against": against, "players": players})
    assert response.status_code == 201
    assert wallet_of(game, ann).balance == 0
    assert settled(game, ann) == [amount if completed else 0]
    assert wallet_of(game, ann).ledger.count() == completed


def test_a_match_of_four_pays_the_default_amounts(game, server, creator, ann, bob):
    cat = User.objects.create_user("cat")
    answer = report(server, creator="win", ann="win", bob="lose", cat="left").json()
    assert [player["status"] for player in answer["players"]] == ["pending"] * 3 + ["unearned"]
    assert [reward.amount for reward in pending_rewards(game, ann)] == [5]
    assert settled(game, creator, ann, bob, cat) == [5, 5, 1, 0]
    assert not pending_rewards(game, ann)
    assert server.get(f"{MATCHES}{answer['id']}/").json()["players"][0]["status"] == "paid"


def test_reported_twice_and_delivered_twice_pays_once(game, server, ann, bob):
    first, again = report(server, ann="win", bob="lose"), report(server, bob="lose", ANN="win")
    assert (first.status_code, again.status_code) == (201, 200)
    assert first.json() == again.json()
    pay_rewards(first.json()["id"])
    pay_rewards(first.json()["id"])
    assert settled(game, ann, bob) == [5, 1]


@pytest.mark.parametrize(
    "other",
    [
        {"ann": "lose", "bob": "win"},
        {"ann": "win", "bob": "left"},
        {"ann": "win"},
        {"ann": "win", "bob": "lose", "creator": "lose"},
        {"ann": "win", "bob": "lose", "against": "ai"},
    ],
)
def test_the_same_id_with_another_result_is_a_conflict(game, server, creator, ann, bob, other):
    report(server, ann="win", bob="lose")
    response = report(server, **other)
    assert (response.status_code, response.json()["code"]) == (409, "match_conflict")
    assert settled(game, ann, bob, creator) == [5, 1, 0]


def test_an_id_belongs_to_one_game(make_game, server, ann):
    report(server, ann="lose")
    other = make_game(slug="other")
    body = {"external_id": "m1", "against": "ai", "players": [ANN_WINS]}
    assert api_client(other).post("/api/v1/games/other/matches/", body).status_code == 201
    assert settled(other, ann) == [3]


def test_a_later_edit_does_not_change_the_amount(make_game, server, ann):
    report(server, ann="win")
    game = make_game(rewards=REWARDS, daily_reward_cap=1)
    assert report(server, ann="win").status_code == 200
    assert settled(game, ann) == [5]


def test_only_the_owner_and_the_games_server_may_report(make_game, game, creator, ann):
    callers = [APIClient(), api_client(ann), api_client(make_game(slug="other")), api_client(creator)]
    assert [report(caller, ann="win").status_code for caller in callers] == [401, 403, 403, 201]


def test_only_the_creator_earns_in_an_unpublished_game(make_game, creator, ann):
    game = make_game(published=False)
    assert report(api_client(creator), creator="win", ann="win").status_code == 201
    assert settled(game, creator, ann) == [5, 0]


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"external_id": ""}, "external_id"),
        ({"external_id": "x" * 201}, "external_id"),
        ({"against": "aliens"}, "against"),
        ({"players": []}, "players"),
        ({"players": [ANN_WINS] * 201}, "players"),
        ({"players": [ANN_WINS, ANN_WINS | {"player": "Ann"}]}, "players"),
        ({"players": [ANN_WINS, ANN_WINS | {"player": "nobody"}]}, "players.1.player"),
        ({"players": [ANN_WINS | {"outcome": "won"}]}, "players.0.outcome"),
        ({"players": [{"player": "ann", "outcome": "win", "complete": False}]}, "players.0.completed"),
    ],
)
def test_a_bad_report_names_the_field_and_stores_nothing(server, ann, change, field):
    response = server.post(MATCHES, {"external_id": "m", "against": "ai", "players": [ANN_WINS]} | change)
    assert (response.status_code, list(response.json()["fields"])) == (400, [field])
    assert not Match.objects.exists()


def test_the_daily_cap_cuts_rewards_until_midnight(make_game, ann, bob):
    game = make_game(daily_reward_cap=7)
    server = api_client(game)
    for number in range(3):
        report(server, f"m{number}", ann="win", bob="lose")
    assert settled(game, ann, bob) == [7, 3]
    rewards = wallet_of(game, ann).rewards.order_by("id").values_list("amount", "withheld", "status")
    assert list(rewards) == [(5, 0, "paid"), (2, 3, "capped"), (0, 5, "capped")]
    Reward.objects.update(created_at=F("created_at") - timedelta(days=1))
    report(server, "next day", ann="win")
    assert settled(game, ann) == [12]


def test_a_full_wallet_keeps_its_reward_pending_and_holds_up_nobody(game, server, ann, bob):
    record(lock_wallet(game, ann), Entry(MAX_BALANCE, Reason.GRANT, 1))
    report(server, ann="win", bob="lose")
    assert settled(game, ann, bob) == [MAX_BALANCE, 1]
    assert pending_rewards(game, ann).count() == 1


def test_players_read_their_own_matches_and_the_server_reads_all(server, ann, bob):
    report(server, "hers", ann="win")
    his = report(server, "his", bob="left").json()

    def listed(client, query=""):
        return [match["external_id"] for match in client.get(MATCHES + query).json()["results"]]

    assert listed(server) == ["his", "hers"]
    assert (
        listed(api_client(ann))
        == listed(server, "?player=ann")
        == listed(server, "?status=pending")
        == ["hers"]
    )
    assert listed(server, "?external_id=his") == ["his"]
    assert api_client(ann).get(f"{MATCHES}{his['id']}/").status_code == 404
    assert api_client(ann).get(f"{MATCHES}?player=bob").status_code == 404


@pytest.mark.parametrize(
    "write",
    [
        lambda reward: Reward.objects.create(
            **{**Reward.objects.values().get(), "id": None},
        ),
        lambda reward: Match.objects.create(game=reward.match.game, external_id="m1", against="ai"),
        lambda reward: Reward.objects.update(completed=False),
        lambda reward: Reward.objects.update(status="pending"),
        lambda reward: Reward.objects.update(paid_at=None),
        lambda reward: record(reward.wallet, Entry(5, Reason.REWARD, reward.pk)),
    ],
)
def test_the_database_refuses_what_python_would(game, server, ann, write):
    report(server, ann="win")
    settled(game)
    with pytest.raises(IntegrityError):
        write(Reward.objects.get())


def test_a_suspended_player_earns_nothing_and_holds_up_nobody(game, ann, bob):
    ann.is_active = False
    ann.save()
    players = [{"player": name, "outcome": "draw", "completed": True} for name in ("ann", "bob")]
    body = {"external_id": "m1", "against": "players", "players": players}
    assert api_client(game).post("/api/v1/games/ember/matches/", body).status_code == 201
    assert dict(Reward.objects.values_list("wallet__user__username", "amount")) == {"ann": 0, "bob": 1}
