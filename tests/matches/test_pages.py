from datetime import timedelta

import pytest

from accounts.models import User
from collecting.ledger import wallet_of
from collecting.models import PlayerDeck
from matches import outages
from matches.models import Duel
from tests.support.duels import Duelist, report, settled
from tests.support.games import api_client, cards

PLAY = "/games/ember/play/"


@pytest.fixture
def browser_of(client):
    return lambda user: client.force_login(user) or client


@pytest.mark.parametrize("count", [100, 5000])
def test_queries_do_not_grow_with_cards_decks_or_matches(
    make_game, ann, bob, browser_of, django_assert_num_queries, monkeypatch, count
):
    game = make_game(cards=cards(count - 4, 4))
    for number in range(1 + count // 1000):
        report(api_client(game), f"m{number}", ann="win", bob="lose")
        PlayerDeck.objects.create(wallet=wallet_of(game, ann), name="Draft", cards={f"c{number + 1}": 1})
    Duelist(ann).start("ai")
    duel, client = Duel.objects.get().get_absolute_url(), browser_of(ann)
    monkeypatch.setattr(outages, "NOTED_EVERY", timedelta(days=1))  # or a slow run would write one more row
    monkeypatch.setattr(outages, "SILENCE", timedelta(days=1))
    for path, queries in {PLAY: 10, f"{PLAY}history/": 9, duel: 16, f"{duel}stage/": 6}.items():
        client.get(path)  # fills the caches of cards and currencies
        with django_assert_num_queries(queries):
            assert client.get(path).status_code == 200


def test_a_second_click_on_play_leads_to_the_same_duel(game, ann, browser_of):
    first, second = (browser_of(ann).post(PLAY, {"mode": "ai", "deck": ""}) for _ in range(2))
    assert first.url == second.url == Duel.objects.get().get_absolute_url()
    assert "Resume" in browser_of(ann).get(PLAY).text


@pytest.mark.parametrize(
    ("form", "sentence"),
    [
        ({"mode": "ai", "deck": "x"}, "Choose one of your decks"),
        ({"mode": "ai", "deck": 9999}, "no such deck"),
    ],
)
def test_a_bad_choice_is_explained(game, ann, browser_of, form, sentence):
    assert sentence in browser_of(ann).post(PLAY, form, follow=True).text
    assert not Duel.objects.exists()


def test_a_challenge_link_asks_to_sign_in_and_closes_once_taken(game, creator, ann, bob, client, browser_of):
    link = Duelist(ann).start("challenge").json()["url"]
    assert "/login/?next=" in client.get(link).url
    assert "ann challenges you" in browser_of(bob).get(link).text
    assert "Turn 1 of 6" in browser_of(bob).post(link, {"deck": ""}, follow=True).text
    assert "This challenge is closed" in browser_of(creator).get(link).text


def test_the_history_has_both_kinds_of_match_and_replays_a_duel(game, ann, bob, browser_of):
    assert "No matches yet" in browser_of(ann).get(f"{PLAY}history/").text
    report(api_client(game), ann="win", bob="lose")
    settled(game)
    player = Duelist(ann)
    player.start("ai")
    for _ in range(3):
        player.play()
    player.leave()
    page = browser_of(ann).get(f"{PLAY}history/")
    assert page.context["record"] == {"won": 1, "lost": 1, "drawn": 0, "earned": 5}
    duel = Duel.objects.get().get_absolute_url()
    assert all(text in page.text for text in ("With bob", "Against the AI", "Left", f"{duel}?turn=1"))
    for turn, shown in (("2", 2), ("9", 4), ("x", 4)):
        assert f"Turn {shown} of 6" in browser_of(ann).get(duel, {"turn": turn}).text


def test_the_admin_lists_a_creators_own_rewards_by_status(make_game, creator, ann, bob, browser_of):
    game = make_game(daily_reward_cap=5)
    report(api_client(game), "first", ann="win")
    settled(game)
    report(api_client(game), "second", ann="win", bob="lose")

    def listed(user, **query):
        page = browser_of(user).get("/admin/matches/reward/", query)
        return [str(reward) for reward in page.context["cl"].result_list]

    assert listed(creator, status__exact="paid") == ["first: ann"]
    assert listed(creator, status__exact="capped") == ["second: ann"]
    assert listed(creator, status__exact="pending", game="ember") == ["second: bob"]
    assert listed(User.objects.create_user("another"), game="ember") == []
