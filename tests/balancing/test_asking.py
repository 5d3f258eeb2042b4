from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from balancing import tasks
from balancing.forecast import asking
from balancing.models import Forecast
from shop.buying import buy
from shop.opening import open_sealed
from tests.support.browsers import PHONE, assert_accessible
from tests.support.games import api_client, cards

API = "/api/v1/games/ember"
ADMIN = "/admin/games/ember"
ONE_CARD = {"cards": cards(1, 0), "packs": [{"slug": "standard", "name": "Standard", "cost": 12, "size": 1}]}


def test_a_forecast_uses_the_game_as_it_was_when_asked(make_game, creator):
    make_game(**ONE_CARD, starting_balance=4)
    client = api_client(creator)
    question = {"pack": "standard", "copies": 3, "win_rate": 25, "against": "players", "matches_per_day": 4}
    asked = client.post(f"{API}/forecasts/", question)
    assert (asked.status_code, asked.json()["status"], asked.json()["result"]) == (202, "waiting", None)
    make_game()
    for _ in range(2):  # delivered twice
        tasks.work_out_forecast(asked.json()["id"])
    done = client.get(f"{API}/forecasts/{asked.json()['id']}/").json()
    assert (done["status"], done["progress"], done["outdated"]) == ("done", 100, True)
    # A match pays 5 x 25% + 1 x 75% = 2, and 36 - 4 are to be earned.
    assert done["result"]["goals"][0]["median"] == {
        "packs": 3,
        "currency": 36,
        "matches": 16,
        "days": 4,
        "crafted": 0,
    }


def test_bad_questions_and_too_many_at_once_are_refused(make_game, creator):
    make_game(packs=[*ONE_CARD["packs"], {"slug": "draft", "name": "Draft", "tiers": []}])
    client = api_client(creator)
    bodies = [{"win_rate": 101}, {"copies": 0}, {"pack": "nope"}, {"pack": "draft"}, {}, {}, {}]
    answers = [client.post(f"{API}/forecasts/", {"pack": "standard", **body}).status_code for body in bodies]
    assert answers == [400, 400, 404, 409, 202, 202, 429]


def test_only_the_latest_are_kept(game, monkeypatch):
    monkeypatch.setattr(asking, "MOST_KEPT", 1)
    made = [asking.ask(Forecast(game=game, pack=game.pack_types.get())) for _ in range(3)]
    assert list(game.forecasts.all()) == made[-1:]


def test_a_forecast_whose_worker_died_is_queued_again_but_not_for_ever(game, monkeypatch):
    forecast, queued = asking.ask(Forecast(game=game, pack=game.pack_types.get())), []
    monkeypatch.setattr(tasks, "enqueue", lambda task, pk: queued.append(pk))
    for minutes, status in ((1, "running"), (3, "waiting"), (11, "failed")):
        then = timezone.now() - timedelta(minutes=minutes)
        Forecast.objects.update(status="running", started_at=then, created_at=then)
        tasks.resume_forecasts()
        assert Forecast.objects.get().status == status
    assert queued == [forecast.pk]


@pytest.mark.parametrize("page", ["check", "forecast", "dashboard"])
def test_these_are_the_creators_alone_and_work_for_an_empty_game(make_game, creator, ann, client, page):
    make_game(cards=[])
    for user, in_admin, by_rest in ((creator, 200, 200), (ann, 404, 403)):
        client.force_login(user)
        assert client.get(f"{ADMIN}/{page}/").status_code == in_admin
        assert client.get(f"{API}/{page.replace('cast', 'casts')}/").status_code == by_rest


@pytest.mark.parametrize("count", [100, 5_000])
def test_the_pages_take_a_fixed_number_of_queries(
    make_game, creator, client, django_assert_num_queries, count
):
    game = make_game(cards=cards(count - 4, 4), starting_balance=100)
    open_sealed(game, creator, [pack.pk for pack in buy(game, creator, pack="standard", quantity=3)[1]])
    asking.ask(Forecast(game=game, pack=game.pack_types.get()))
    client.force_login(creator)
    for page, queries in (("check", 10), ("forecast", 8), ("dashboard", 13)):
        client.get(f"{ADMIN}/{page}/")
        with django_assert_num_queries(queries):
            client.get(f"{ADMIN}/{page}/")


@pytest.mark.slow
def test_a_creator_checks_the_game_runs_a_forecast_and_reads_the_dashboard(visit, make_game, creator, ann):
    game = make_game(cards=cards(3, 0), starting_balance=50)
    open_sealed(game, ann, [buy(game, ann, pack="standard")[1][0].pk])
    page = visit(creator, f"{ADMIN}/check/")
    expect(page.get_by_text("The rarity Rare has no cards.").first).to_be_visible()
    assert_accessible(page)

    page.get_by_role("link", name="See how long collecting will take.").click()
    page.get_by_label("Win rate").fill("70")
    page.get_by_role("button", name="Run forecast").click()
    expect(page.get_by_role("heading", name="To collect all 3 cards")).to_be_visible()
    page.wait_for_function("Chart.getChart('completion')?.data.datasets[0].data.at(-1).y === 1")
    assert_accessible(page)

    page = visit(creator, f"{ADMIN}/dashboard/", PHONE)
    expect(page.get_by_text("Within chance")).to_be_visible()
    page.wait_for_function("Chart.getChart('flow')?.data.datasets[1].data.at(-1) === 10")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE
    assert_accessible(page)
