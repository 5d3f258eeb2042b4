import logging
import time
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from django.core.exceptions import ImproperlyConfigured
from django.db import connection
from django.test import Client, RequestFactory
from django.test.utils import CaptureQueriesContext
from limits import parse

from accounts.models import Token, User
from guards import counters, rates
from guards.counters import Counters
from tabletop.hosting import open_table
from tests.support.database import site_environment
from tests.support.games import api_client
from tests.support.services import Redis
from tests.support.site import Site

PURCHASES = "/api/v1/games/ember/purchases/"
THREE = parse("3/hour")


@pytest.fixture
def limit(settings, tmp_path, monkeypatch, db):
    """limit(writes="3/hour"): turns the limits on, with these in place of the defaults."""
    monkeypatch.setattr(rates, "site_counters", lambda fresh=Counters("", tmp_path): fresh)  # noqa: B008
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

    def turn_on(**figures):
        settings.RATE_LIMITS, settings.RATES = True, settings.RATES | figures

    return turn_on


def sign_in(name, password="wrong", address="10.0.0.1", path="/accounts/login/"):
    form = {"login": name, "username": name, "password": password}
    return Client().post(path, form, REMOTE_ADDR=address).status_code


def test_guessing_a_password_is_stopped_however_the_name_is_spelt(limit):
    limit(sign_in="3/hour")
    User.objects.create_user("ann", password="right")
    assert [sign_in(name) for name in ("ann", " ANN ", "ａｎｎ", "Ann")] == [200, 200, 200, 429]
    sign_in("ann", "right", path="/admin/login/")  # which is no way round
    assert (sign_in("ann", "right"), User.objects.get().last_login) == (429, None)
    assert (sign_in("bob"), sign_in("ann", "right", "10.0.0.2")) == (200, 302)


def test_only_the_right_password_resets_the_count(limit, bob):
    limit(sign_in="2/hour")
    User.objects.create_user("ann", password="right")
    assert [sign_in("ann", password) for password in ["wrong", "right"] * 2] == [200, 302] * 2
    (signed_in := Client(REMOTE_ADDR="10.0.0.1")).force_login(bob)
    assert [sign_in("ann"), signed_in.post("/accounts/login/", {"login": "ann"}).status_code] == [200, 302]
    assert sign_in("ann") == 429


def test_guesses_are_limited_across_names_and_across_addresses(limit):
    limit(sign_in="2/hour", sign_in_address="3/hour", sign_in_account="3/hour")
    assert [sign_in(f"name{n}", address="10.0.1.1") for n in range(4)] == [200, 200, 200, 429]
    assert [sign_in("ann", address=f"10.0.2.{n}") for n in range(4)] == [200, 200, 200, 429]
    assert [sign_in("bob") for _ in range(5)] == [200, 200, 429, 429, 429]
    assert sign_in("bob", address="10.0.0.2") == 200  # one address could not lock bob out


def test_sign_ups_and_reset_mail_are_limited(limit, mailoutbox):
    limit(sign_up="2/hour", mail="2/hour", mail_address="4/hour")
    form = {"password1": "a long phrase", "password2": "a long phrase"}
    answers = [
        Client().post("/accounts/signup/", form | {"username": f"u{n}", "email": f"u{n}@example.com"})
        for n in range(3)
    ]
    assert ([answer.status_code for answer in answers], User.objects.count()) == ([302, 302, 429], 2)
    assert 3500 < int(answers[-1]["Retry-After"]) <= 3600 and b"Too many requests" in answers[-1].content

    asked = [
        Client().post("/accounts/password/reset/", {"email": f"{name}@example.com"})
        for name in ("u0", "U0", "u0", "u1", "u1")
    ]
    assert ([answer.status_code for answer in asked], len(mailoutbox)) == ([302, 302, 429, 302, 429], 3)


def test_writes_are_counted_for_the_account_over_its_tokens_and_pages(limit, make_game, ann, bob):
    game = make_game(starting_balance=100)
    limit(writes="3/hour", server_writes="1/hour")
    (browser := Client()).force_login(ann)
    assert browser.post("/accounts/tokens/", {"name": "one"}).status_code == 200
    answers = [api_client(ann).post(PURCHASES, {"pack": "standard"}) for _ in range(3)]
    assert [answer.status_code for answer in answers] == [201, 201, 429]
    assert answers[-1].json()["code"] == "rate_limited" and int(answers[-1]["Retry-After"]) > 0
    assert browser.post("/accounts/tokens/", HTTP_AUTHORIZATION="Bearer other").status_code == 429
    assert api_client(ann).get("/api/v1/games/ember/wallet/").json()["balance"] == 80
    assert api_client(bob).post(PURCHASES, {"pack": "standard"}).status_code == 201
    gifts = [
        api_client(game).post("/api/v1/games/ember/grants/", {"player": "ann", "currency": 1}) for _ in "12"
    ]
    assert [gift.status_code for gift in gifts] == [201, 429]


def test_made_up_guest_keys_share_their_address(limit, game, ann):
    path = f"/api/v1/games/ember/tables/{open_table(game, ann).pk}/packs/"
    limit(guest_writes="2/hour")
    answers = [Client().post(path, HTTP_AUTHORIZATION=f"Guest {n}") for n in range(3)]
    assert [answer.status_code == 429 for answer in answers] == [False, False, True]


def test_counting_costs_no_query(limit, make_game, ann):
    make_game(starting_balance=100)
    client, counts = api_client(ann), []
    for step in (dict, dict, limit):
        step()
        (browser := Client()).force_login(ann)
        with CaptureQueriesContext(connection) as queries:
            client.post(PURCHASES, {"pack": "standard"})
            browser.post("/accounts/tokens/", {"name": "one"})
        counts.append(len(queries))
    assert counts[1] == counts[2]


def test_the_defaults_leave_room_for_a_classroom_and_for_fast_play(limit):
    limit()
    for pupil in range(40):
        for _attempt in range(2):
            rates.spend("sign_up", "school")
        for _attempt in range(5):
            rates.spend_password_try(RequestFactory().post("/"), f"pupil{pupil}")
    for _write in range(
        240 * 2 + 600
    ):  # buy and open 240 packs one by one, while dragging ten times a second
        rates.spend("writes", "ann")
    with pytest.raises(rates.RateLimited):
        for _write in range(1200):
            rates.spend("writes", "ann")


def test_a_bad_figure_is_named_at_the_start(limit):
    limit(writes="plenty")
    with pytest.raises(ImproperlyConfigured, match="CARDGAME_RATE_WRITES is 'plenty'"):
        rates.RateMiddleware(None)


@pytest.mark.parametrize(
    ("proxies", "peer", "forwarded", "address"),
    [
        (0, "10.0.0.1", "1.1.1.1", "10.0.0.1"),
        (1, "10.0.0.1", "6.6.6.6, 1.1.1.1", "1.1.1.1"),
        (2, "10.0.0.1", "6.6.6.6,1.1.1.1, 10.0.0.2", "1.1.1.1"),
        (2, "10.0.0.1", "1.1.1.1:4000", "1.1.1.1"),
        (1, "10.0.0.1", "", "10.0.0.1"),
        (1, "10.0.0.1", "nonsense", "10.0.0.1"),
        (1, "::1", "[2001:db8:1:2:3:4:5:6]:443", "2001:db8:1:2::"),
        (0, "::ffff:10.0.0.1", "", "10.0.0.1"),
    ],
)
def test_only_the_proxies_are_believed(settings, proxies, peer, forwarded, address):
    settings.PROXIES = proxies
    request = RequestFactory().get("/", REMOTE_ADDR=peer, HTTP_X_FORWARDED_FOR=forwarded)
    assert rates.client_address(request) == address


def test_a_count_starts_again_when_its_window_ends(tmp_path, monkeypatch):
    file = Counters("", tmp_path)
    assert [file.count(THREE, "ann") is None for _ in range(4)] == [True, True, True, False]
    monkeypatch.setattr(counters.FileStorage, "PRUNE_SECONDS", 10**12)
    monkeypatch.setattr(time, "time", lambda later=time.time() + 3601: later)  # noqa: B008
    assert [file.count(THREE, "ann") is None for _ in range(4)] == [True, True, True, False]


@pytest.mark.postgres
@pytest.mark.parametrize("outage", ["freeze", "kill"])
def test_without_redis_one_request_waits_and_the_limit_still_holds(tmp_path, caplog, monkeypatch, outage):
    monkeypatch.setattr(counters, "REST_SECONDS", 3600)
    with Redis() as redis, caplog.at_level(logging.WARNING):
        (tmp_path / "other").mkdir()
        here, there = Counters(redis.url, tmp_path), Counters(redis.url, tmp_path / "other")
        assert [node.count(THREE, "ann") is None for node in (here, there) * 2] == [True, True, True, False]
        getattr(redis, outage)()
        assert [here.count(THREE, "bob") is None for _ in range(4)] == [True, True, True, False]
    assert caplog.text.count("cannot be counted in RedisStorage") == 1


def test_a_limit_holds_exactly_across_web_processes(transactional_db, ann, tmp_path):
    env = site_environment() | {"CARDGAME_RATE_LIMITS": "on", "CARDGAME_RATE_WRITES": "25/hour"}
    headers = {"Authorization": f"Bearer {Token.issue(user=ann, name='test')[1]}", "Connection": "close"}
    with (
        Site(tmp_path, env, workers=2, only=["web"]) as site,
        httpx.Client(base_url=site.url, headers=headers, timeout=60) as client,
        ThreadPoolExecutor(12) as pool,
    ):
        answers = pool.map(lambda _: client.post("/api/v1/tokens/", json={"name": "more"}), range(80))
        assert sorted(answer.status_code for answer in answers) == [201] * 25 + [429] * 55


@pytest.mark.postgres
def test_counting_goes_on_in_redis_after_its_restart(tmp_path, caplog):
    with Redis() as redis, caplog.at_level(logging.WARNING):
        node = Counters(redis.url_of(3), tmp_path)
        assert node.count(THREE, "ann") is None
        redis.restart()
        assert [node.count(THREE, "ann") is None for _ in range(4)] == [True, True, True, False]
        assert 0 < node.count(THREE, "ann") <= THREE.get_expiry()
    assert not caplog.text
