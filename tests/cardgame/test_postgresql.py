"""Prepared statements, and connections that outlive a request."""

import tempfile

import pytest
from django.db import NotSupportedError, OperationalError, connection, transaction

from cardgame.postgresql.prepared import MOST_REMEMBERED
from guards import sql
from shop.granting import grant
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
