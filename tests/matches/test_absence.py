"""Nobody loses a match that they did not leave."""

from datetime import timedelta

import pytest
from django.utils import timezone

from matches.models import Duel, Match, Uptime
from matches.outages import Outages, forget_old_uptime, recent_outages
from matches.tasks import keep_duel_clocks
from tests.support.duels import Duelist, let_outage_pass, let_time_pass, seated, settled

pytestmark = pytest.mark.usefixtures("game")


@pytest.mark.parametrize("seconds", [20, 61, 3000])
def test_an_outage_stops_every_clock(ann, bob, seconds):
    hers, his = seated(ann, bob)
    let_time_pass(40, ann, bob)
    let_outage_pass(seconds)
    keep_duel_clocks()  # the worker may be back before any page
    for duel in (his.look(), hers.look()):
        assert (duel["status"], duel["turn"], duel["missed_turns"]) == ("playing", 1, 0)
        assert 5 < duel["seconds_left"] <= 17


def test_whoever_does_not_come_back_after_an_outage_has_left(game, ann, bob):
    _hers, his = seated(ann, bob)
    let_outage_pass(600)
    his.play()
    let_time_pass(55, bob)
    assert his.look()["status"] == "playing"
    let_time_pass(20, bob)
    assert his.look()["result"]["decided_by"] == "leaving"
    assert settled(game, ann, bob) == [0, 5]


def test_after_a_very_long_outage_the_match_is_called_off(ann, bob):
    hers, _his = seated(ann, bob)
    let_outage_pass(3 * 3600)
    keep_duel_clocks()
    assert hers.look()["called_off"]
    assert not Match.objects.exists()


def test_outages_are_counted_once_and_only_after_the_clock_started():
    now = timezone.now()

    def at(second):
        return now + timedelta(seconds=second)

    outages = Outages(((at(0), at(20)), (at(22), at(50))))
    assert [outages.lost_since(at(start)).seconds for start in (-5, 10, 21, 50)] == [60, 50, 38, 0]
    for since, until in ((-20000, -19000), (-18000, -9000), (-100, -60), (-90, -80), (-55, 0)):
        Uptime.objects.create(since=at(since), until=at(until))
    forget_old_uptime()
    assert recent_outages().spans == ((at(-9000), at(-100)),)


def test_a_wait_in_the_queue_ends_with_its_page_but_survives_a_reload(ann, bob):
    hers, his = Duelist(ann), Duelist(bob)
    hers.start("queue")
    hers.client.post(f"{hers.url}away/")
    assert hers.look()["status"] == "waiting"
    hers.client.post(f"{hers.url}away/")
    assert his.start("queue").json()["status"] == "waiting"
    assert hers.look()["status"] == "cancelled"
    let_time_pass(16)  # his page closed without a word
    assert hers.start("queue").json()["status"] == "waiting"


def test_closing_a_page_never_concedes(ann, bob):
    hers, _his = seated(ann, bob)
    assert hers.client.post(f"{hers.url}away/").json()["status"] == "playing"


@pytest.mark.parametrize(("mode", "patience"), [("queue", 30), ("challenge", 1800)])
def test_a_match_that_one_player_never_saw_is_called_off(ann, bob, mode, patience):
    hers, his = Duelist(ann), Duelist(bob)
    hers.start(mode)
    assert (his.start(mode) if mode == "queue" else his.accept(hers)).json()["held"]
    assert hers.client.get(f"{hers.url}?watching=false").json()["held"]
    let_time_pass(patience - 10, bob)
    assert (his.look()["status"], his.look()["seconds_left"]) == ("playing", None)
    let_time_pass(11, bob)
    assert (his.look()["called_off"], his.look()["lanes"]) == (True, [])
    assert not Match.objects.exists()
    assert hers.start("ai").status_code == 201


def test_the_clock_starts_when_both_are_there_and_leaving_before_is_free(ann, bob):
    hers, his = Duelist(ann), Duelist(bob)
    hers.start("challenge")
    his.accept(hers)
    assert his.leave()["called_off"]
    hers.start("challenge")
    his.accept(hers)
    let_time_pass(600)
    assert hers.look()["held"]
    assert his.look()["seconds_left"] > 40
    assert not Match.objects.exists()


def test_a_rematch_is_for_the_same_two(creator, ann, bob, client):
    hers, his = seated(ann, bob)
    assert hers.rematch().status_code == 409
    hers.leave()
    first = hers.url
    offer = hers.rematch().json()
    hers.url = first
    assert not hers.look()["rematch_offered"]
    assert hers.rematch().json()["id"] == offer["id"]
    assert his.look()["rematch_offered"]
    client.force_login(bob)
    assert "ann wants a rematch" in client.get("/games/ember/play/").text
    stranger = Duelist(creator)
    assert stranger.accept(hers).status_code == 404
    stranger.url = first
    assert stranger.rematch().status_code == 404
    assert his.rematch().json()["id"] == offer["id"]
    assert hers.look()["rival"]["name"] == "bob"


def test_two_who_ask_for_a_rematch_at_once_meet(race, ann, bob):
    players = seated(ann, bob)
    players[0].leave()
    race([player.rematch for player in players])
    assert Duel.objects.exclude(status="finished").get().status == "playing"
