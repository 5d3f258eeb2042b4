"""What counts as a played duel, and what a day is."""

from datetime import UTC, datetime, timedelta

import pytest
from django.db.models import F

from collecting.gamefile.exporting import export_game
from collecting.ledger import wallet_of
from guards.refusals import Invalid
from matches import ending
from matches.models import Match, Reward
from tests.support.duels import MATCHES, Duelist, report, seated, settled
from tests.support.games import api_client, cards

RULES = {"duel_min_cards": 1, "duel_min_turns": 2, "duel_daily_pair_limit": 2}
CHEAP = [card | {"cost": 1, "power": 2} for card in cards()]


@pytest.fixture
def game(make_game):
    return make_game(cards=CHEAP, **RULES)


def concede_after(turns, loser, winner):
    players = seated(loser, winner)
    for player in players * turns:
        player.play()
    assert players[0].leave()["reward"]["unplayed"] == ""  # leaving is reason enough
    return players[1].look()["reward"]


@pytest.mark.parametrize(("rules", "reason", "paid"), [(RULES, "too_few_cards", 0), ({}, "", 1)])
def test_passing_every_turn_pays_only_without_the_rules(make_game, ann, rules, reason, paid):
    game, player = make_game(cards=CHEAP, **rules), Duelist(ann)
    player.start("ai")
    for turn in range(1, 7):
        player.end_turn(turn)
    assert player.client.get(MATCHES).json()["results"][0]["players"][0]["unplayed"] == reason
    assert settled(game, ann) == [paid]


def test_an_early_concession_and_the_same_pair_again_pay_nothing(game, creator, ann, bob):
    assert [concede_after(turns, ann, bob)["unplayed"] for turns in (0, 1, 2)] == ["too_short"] * 2 + [""]
    assert concede_after(2, bob, ann)["amount"] == 5
    assert concede_after(2, ann, bob)["unplayed"] == "same_rival"
    assert concede_after(2, creator, bob)["amount"] == 5
    report(api_client(game), ann="lose", bob="win")  # a server judges its own matches
    assert settled(game, ann, bob) == [6, 15]
    Reward.objects.update(created_at=F("created_at") - timedelta(hours=25))
    assert concede_after(2, ann, bob)["amount"] == 5


def test_the_game_file_carries_the_rules_and_leaves_them_when_silent(game, make_game):
    assert export_game(make_game(cards=CHEAP)).items() >= RULES.items()
    with pytest.raises(Invalid, match="duel_min_turns"):
        make_game(duel_min_turns=7)


@pytest.mark.parametrize(
    ("zone", "first", "second", "amounts"),
    [
        ("America/Havana", "2028-11-05 04:10", "2028-11-05 05:10", [5, 0]),  # 00:10 twice
        ("America/Havana", "2028-11-05 03:50", "2028-11-05 05:10", [5, 5]),
        ("America/Havana", "2028-03-12 04:50", "2028-03-12 05:10", [5, 5]),  # no midnight at all
        ("America/Havana", "2028-03-12 05:00", "2028-03-12 20:00", [5, 0]),
        ("America/Santiago", "2028-04-02 02:30", "2028-04-02 03:30", [5, 0]),  # 23:30 twice
    ],
)
def test_the_daily_cap_follows_the_calendar(
    make_game, ann, settings, monkeypatch, zone, first, second, amounts
):
    settings.TIME_ZONE = zone
    game, create = make_game(daily_reward_cap=5), Match.objects.get_or_create
    for moment in (first, second):
        when = {"ended_at": datetime.fromisoformat(moment).replace(tzinfo=UTC)}
        monkeypatch.setattr(
            Match.objects,
            "get_or_create",
            lambda defaults, when=when, **keys: create(defaults=defaults | when, **keys),
        )
        ending.end_match(game, moment, "players", [ending.Finish(ann, "win")])
    assert [reward.amount for reward in wallet_of(game, ann).rewards.order_by("id")] == amounts
