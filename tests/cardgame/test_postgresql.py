"""What happens on PostgreSQL when a connection is cut or a lock is not to be had."""

from contextlib import closing, contextmanager

import pytest
from django.db import OperationalError, connection, transaction

from cardgame.postgresql.watchdog import Watchdog
from guards import sql
from guards.transactions import action
from shop.granting import grant
from shop.opening import open_sealed
from tests.support.games import api_client

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(connection.vendor != "postgresql", reason="for the pass on PostgreSQL"),
]


def test_a_connection_cut_before_the_commit_is_an_outage_and_writes_nothing(ann):
    other = connection.copy()
    with pytest.raises(OperationalError), transaction.atomic():
        [(process,)] = sql.run("SELECT pg_backend_pid()")
        sql.run("UPDATE accounts_user SET first_name = %s", ["Anna"])
        assert other.run_bound("SELECT pg_terminate_backend(%s, 10000)", [process]) == [(True,)]
    other.close()
    assert sql.run("SELECT first_name FROM accounts_user") == [("",)]


def test_a_lock_is_waited_for_ten_seconds_at_most():
    assert sql.run("SHOW lock_timeout") == [("10s",)]


def test_a_slow_statement_on_a_server_that_answers_is_left_alone(monkeypatch):
    verdicts, is_frozen = [], Watchdog.is_frozen
    monkeypatch.setattr("cardgame.postgresql.watchdog.LOOK_SECONDS", 0.05)
    monkeypatch.setattr(Watchdog, "is_frozen", lambda self: verdicts.append(is_frozen(self)) or verdicts[-1])
    while not verdicts:
        sql.run("SELECT pg_sleep(0.3)")
    assert not any(verdicts)


@contextmanager
def locked(table):
    with closing(connection.copy()) as other, other.cursor() as cursor:
        cursor.execute(f"BEGIN; LOCK {table} IN SHARE MODE")
        sql.run("SET lock_timeout = '50ms'")
        yield
        sql.run("SET lock_timeout = '10s'")
        cursor.execute("ROLLBACK")


def test_an_opening_inside_a_callers_transaction_raises_its_own_errors(game, ann):
    [pack] = grant(game, ann, by=game.owner, pack="standard", quantity=1)[2]
    with locked("collecting_holding"), transaction.atomic():
        sql.run("UPDATE accounts_user SET first_name = %s", ["kept"])
        with pytest.raises(OperationalError):
            open_sealed(game, ann, [pack.pk])
    with action(), connection.cursor() as cursor:
        open_sealed(game, ann, [pack.pk])
        assert cursor.execute("SELECT SUM(copies) FROM collecting_holding").fetchone() == (5,)
    assert set(sql.run("SELECT first_name FROM accounts_user")) == {("kept",)}


@pytest.mark.parametrize("headers", [{}, {"Idempotency-Key": "k"}])
def test_an_opening_that_cannot_get_its_lock_is_busy_and_leaves_the_pack_sealed(game, ann, headers):
    client, url = api_client(ann), f"/api/v1/games/{game.slug}/openings/"
    *warming, last = grant(game, ann, by=game.owner, pack="standard", quantity=4)[2]
    for pack in warming:
        client.post(url, {"sealed": [pack.pk]})
    with locked("collecting_holding"):
        assert client.post(url, {"sealed": [last.pk]}, headers=headers).json()["code"] == "busy"
    assert client.post(url, {"sealed": [last.pk]}, headers=headers).status_code == 201
