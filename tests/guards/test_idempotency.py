from contextlib import suppress
from datetime import timedelta

import pytest
from django.db import OperationalError
from django.utils import timezone

from collecting.ledger import wallet_of
from guards.idempotency import Answer, forget_old_answers, once
from guards.models import StoredAnswer
from guards.refusals import IdempotencyMismatch
from shop.granting import grant
from tests.support.games import api_client

URL = "/api/v1/games/ember/purchases/"


def buy(user, key="k", **body):
    return api_client(user).post(URL, {"pack": "standard"} | body, HTTP_IDEMPOTENCY_KEY=key)


@pytest.fixture
def game(make_game):
    return make_game(starting_balance=30)


def test_a_repeat_replays_the_first_answer(game, ann):
    first, again = buy(ann), buy(ann)
    assert (again.status_code, again.content, again["Idempotent-Replay"]) == (201, first.content, "true")
    assert wallet_of(game, ann).balance == 20


def test_another_body_is_refused_and_not_charged(game, ann):
    buy(ann)
    answer = buy(ann, quantity=2)
    assert (answer.status_code, answer.json()["code"]) == (422, "idempotency_mismatch")
    assert wallet_of(game, ann).balance == 20


def test_keys_are_per_caller(game, ann, bob):
    assert buy(ann).json()["sealed"] != buy(bob).json()["sealed"]


def test_a_refusal_is_replayed_too(game, ann):
    first = buy(ann, quantity=4)
    grant(game, ann, currency=100)
    again = buy(ann, quantity=4)
    assert (again.status_code, again.json(), again["Content-Type"]) == (
        409,
        first.json(),
        first["Content-Type"],
    )
    assert wallet_of(game, ann).balance == 130


def test_an_outage_leaves_the_key_free(db):
    def fail():
        raise OperationalError

    with pytest.raises(OperationalError):
        once("user:1", "k", {}, fail)
    assert once("user:1", "k", {}, lambda: Answer(201, {})) == Answer(201, {})


@pytest.mark.parametrize("key", ["", "k" * 256])
def test_a_key_has_a_sensible_length(game, ann, key):
    assert "Idempotency-Key" in buy(ann, key).json()["fields"]


def test_answers_are_kept_for_a_day_and_then_swept(game, ann):
    buy(ann)
    for hours, kept in ((25, 1), (49, 0)):
        StoredAnswer.objects.update(created_at=timezone.now() - timedelta(hours=hours))
        forget_old_answers()
        assert StoredAnswer.objects.count() == kept


def test_a_quoted_key_and_a_bare_one_are_the_same(game, ann):
    assert buy(ann, 'a"b').json() == buy(ann, r'"a\"b"').json()
    assert wallet_of(game, ann).balance == 20


@pytest.mark.parametrize("second_body", [{}, {"other": 1}])
def test_a_used_key_does_not_act_at_all(db, second_body):
    acts = []
    for body in ({}, second_body):
        with suppress(IdempotencyMismatch):
            once("user:1", "k", body, lambda: acts.append(1) or Answer(201, {}))
    assert acts == [1]


def test_requests_that_race_with_one_key_act_once(race):
    acts = []
    answers = race([lambda: once("user:1", "k", {}, lambda: acts.append(1) or Answer(201, {}))] * 8)
    assert (acts, sum(answer.replayed for answer in answers)) == ([1], 7)
