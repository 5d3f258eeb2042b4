"""Prepared statements, and statements that share a round trip."""

import tempfile
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from decimal import Decimal

import pytest
from django.db import IntegrityError, NotSupportedError, OperationalError, connection, transaction

from cardgame.postgresql.prepared import MOST_REMEMBERED
from guards import sql
from guards.transactions import action
from shop.granting import grant
from shop.opening import open_sealed
from tests.support.games import api_client

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(connection.vendor != "postgresql", reason="for the pass on PostgreSQL"),
]


def prepared():
    return dict(sql.run("SELECT statement, generic_plans + custom_plans FROM pg_prepared_statements"))


def test_a_repeated_statement_is_prepared_once_and_outlives_a_rollback():
    for number in range(5):
        with transaction.atomic():
            assert sql.run("SELECT %s AS repeated", [number]) == [(number,)]
            transaction.set_rollback(True)
    assert prepared()["SELECT $1 AS repeated"] == 4


def test_only_so_many_statements_stay_prepared():
    before = len(prepared())
    for number in range(3 * MOST_REMEMBERED):
        for _time in range(2):
            assert sql.run(f"SELECT {number} + %s", [1]) == [(number + 1,)]
    assert MOST_REMEMBERED <= len(prepared()) <= before + MOST_REMEMBERED


def test_a_column_that_changes_type_costs_one_error():
    sql.run("CREATE TEMPORARY TABLE changing AS SELECT 1 AS size")
    for _time in range(2):
        sql.run("SELECT size FROM changing WHERE size > %s", [0])
    sql.run("ALTER TABLE changing ALTER size TYPE bigint")
    with pytest.raises(NotSupportedError):
        sql.run("SELECT size FROM changing WHERE size > %s", [0])
    for _time in range(3):
        assert sql.run("SELECT size FROM changing WHERE size > %s", [0]) == [(1,)]
    sql.run("DROP TABLE changing")


def test_a_connection_cut_before_the_commit_is_an_outage_and_writes_nothing(ann):
    other = connection.copy()
    with pytest.raises(OperationalError), transaction.atomic():
        [(process,)] = sql.run("SELECT pg_backend_pid()")
        with sql.held_back():
            sql.run("UPDATE accounts_user SET first_name = %s", ["Anna"])
        other.run_bound("SELECT pg_terminate_backend(%s, 10000)", [process])
    other.close()
    assert sql.run("SELECT first_name FROM accounts_user") == [("",)]


def test_an_opening_waits_for_the_database_seven_times(game, ann):
    """For the token, the game, the wallet, the claim, the collection, the history and the commit."""
    client, url = api_client(ann), f"/api/v1/games/{game.slug}/openings/"
    *warming, last = grant(game, ann, by=game.owner, pack="standard", quantity=6)[2]
    for pack in warming:
        client.post(url, {"sealed": [pack.pk]})
    with tempfile.TemporaryFile() as trace:
        connection.connection.pgconn.trace(trace.fileno())
        response = client.post(url, {"sealed": [last.pk]})
        connection.connection.pgconn.untrace()
        trace.seek(0)
        messages = trace.read()
    assert response.status_code == 201
    assert messages.count(b"\tReadyForQuery") - messages.count(b'\tParse\t "cardgame_') == 7


@pytest.mark.parametrize(
    "value", [1.5, -2.0, Decimal(1), Decimal("-0.10"), True, -7, 2**40, datetime(2026, 1, 2, 3, 4, 5, 6, UTC)]
)
def test_a_value_keeps_its_type_however_it_is_sent(value):
    for _time in range(3):
        with transaction.atomic():
            [(first,)], [(second,)] = sql.run("SELECT %s", [value]), sql.run("SELECT %s AS other", [value])
        assert repr(first) == repr(second) == repr(value)


def test_a_swallowed_error_does_not_pass_for_a_commit(ann, bob):
    with pytest.raises(transaction.TransactionManagementError), transaction.atomic():
        with sql.held_back():
            sql.run("UPDATE accounts_user SET username = %s", ["same"])
        with suppress(IntegrityError), transaction.atomic():
            pass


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
