from collections import Counter
from functools import partial

from accounts.models import User
from collecting.ledger import wallet_of
from matches.models import Duel, Match
from matches.tasks import pay_overdue_rewards, pay_rewards
from tests.support.duels import Duelist, report, settled
from tests.support.games import api_client


def statuses(responses):
    return Counter(response.status_code for response in responses)


def test_one_match_reported_and_paid_many_times_at_once_pays_once(race, game, ann, bob):
    reports = [partial(report, api_client(game), ann="win", bob="lose") for _ in range(10)]
    assert statuses(race(reports)) == {201: 1, 200: 9}
    race([partial(pay_rewards, Match.objects.get().pk), pay_overdue_rewards] * 5)
    assert settled(game, ann, bob) == [5, 1]
    assert wallet_of(game, ann).ledger.count() == 1


def test_of_two_results_at_once_only_one_counts(race, game, ann, bob):
    results = [{"ann": "win", "bob": "lose"}, {"ann": "lose", "bob": "win"}] * 4
    responses = race([partial(report, api_client(game), **result) for result in results])
    assert statuses(responses) == {201: 1, 200: 3, 409: 4}
    assert sorted(settled(game, ann, bob)) == [1, 5]


def test_matches_that_end_together_stay_under_the_cap_and_do_not_deadlock(race, make_game, ann, bob):
    game = make_game(daily_reward_cap=12)
    orders = [{"ann": "win", "bob": "win"}, {"bob": "win", "ann": "win"}] * 5
    reports = [
        partial(report, api_client(game), f"m{number}", **order) for number, order in enumerate(orders)
    ]
    assert statuses(race(reports)) == {201: 10}
    assert settled(game, ann, bob) == [12, 12]


def test_players_who_queue_at_once_all_get_one_rival(race, game):
    players = [Duelist(User.objects.create_user(f"p{number}")) for number in range(8)]
    assert statuses(race([partial(player.start, "queue") for player in players])) == {201: 8}
    assert [(duel.status, duel.seats.count()) for duel in Duel.objects.all()] == [("playing", 2)] * 4


def test_a_double_click_starts_one_duel(race, game, ann):
    assert statuses(race([partial(Duelist(ann).start, "ai") for _ in range(6)])) == {201: 1, 409: 5}
    assert Duel.objects.count() == 1


def test_one_of_many_gets_the_challenge(race, game, ann):
    host = Duelist(ann)
    host.start("challenge")
    guests = [Duelist(User.objects.create_user(f"p{number}")) for number in range(5)]
    assert statuses(race([partial(guest.accept, host) for guest in guests])) == {200: 1, 404: 4}


def test_turns_sent_twice_by_both_players_at_once_count_once(race, game, ann, bob):
    players = [Duelist(user) for user in (ann, bob, ann, bob)]
    for player in players[:2]:
        player.start("queue")
    players[2].url = players[3].url = players[0].url
    for turn in range(1, 7):
        assert statuses(race([partial(player.end_turn, turn) for player in players])) == {200: 2, 409: 2}
    assert players[0].look()["result"]["outcome"] == "draw"
    assert settled(game, ann, bob) == [1, 1]
