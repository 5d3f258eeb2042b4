"""What callers and load balancers are told when something behind the site fails."""

import socket
from contextlib import contextmanager

import pytest
from django.db import connection

from collecting.ledger import wallet_of
from tests.support.games import api_client
from tests.support.services import free_port

PURCHASES = "/api/v1/games/ember/purchases/"


def problem_of(answer):
    assert answer["Content-Type"] == "application/problem+json"
    return answer.status_code, answer.json()["code"]


@contextmanager
def meanwhile(change, undo):
    connection.cursor().execute(change)
    try:
        yield
    finally:
        connection.cursor().execute(undo)


def read_only():
    if connection.vendor == "sqlite":
        return meanwhile("PRAGMA query_only = on", "PRAGMA query_only = off")
    return meanwhile("SET default_transaction_read_only = on", "RESET default_transaction_read_only")


def test_a_balancer_may_probe_a_node_by_its_own_address(db, client, settings):
    settings.ALLOWED_HOSTS, settings.METRICS_TOKEN = ["cards.example", "localhost"], "m"
    headers = {"Host": "10.0.0.7:8000", "Authorization": "Bearer m"}
    assert [client.get(path, headers=headers).status_code for path in ("/healthz", "/readyz")] == [200, 200]
    assert client.get("/metrics", headers={"Host": "10.0.0.7:8000"}).status_code == 404
    assert client.get("/", headers=headers).status_code == 400
    assert problem_of(client.get("/api/v1/games/", headers=headers)) == (400, "invalid")


def test_a_read_only_database_is_read_but_not_ready(transactional_db, client, game, ann):
    player = api_client(ann)
    ann.set_password("secret")
    ann.save()
    balance = wallet_of(game, ann).balance
    with read_only():
        assert client.get("/api/v1/games/").status_code == client.get("/healthz").status_code == 200
        assert client.get("/readyz").status_code == 503
        for headers in ({}, {"Idempotency-Key": "k"}):
            assert problem_of(player.post(PURCHASES, {"pack": "standard"}, headers=headers)) == (503, "busy")
        assert client.post("/accounts/login/", {"login": "ann", "password": "secret"}).status_code == 503
    assert (client.get("/readyz").status_code, wallet_of(game, ann).balance) == (200, balance)


def test_a_column_that_changes_under_a_node_gives_no_server_error(transactional_db, game, ann):
    player, alter = api_client(ann), "ALTER TABLE collecting_game"

    def wallet():
        return player.get("/api/v1/games/ember/wallet/")

    assert [wallet().status_code for _ in range(7)] == [200] * 7  # enough for a driver to prepare a statement
    with meanwhile(f"{alter} ADD COLUMN newer integer", f"{alter} DROP COLUMN newer"):
        assert wallet().status_code == 200
    with meanwhile(f"{alter} RENAME COLUMN slug TO newer", f"{alter} RENAME COLUMN newer TO slug"):
        assert problem_of(wallet()) == (503, "busy")
    assert wallet().status_code == 200


@pytest.mark.parametrize("silent", [False, True])
def test_a_mail_server_that_refuses_or_is_silent_is_named(db, client, ann, settings, silent):
    with socket.create_server(("127.0.0.1", 0)) as never_answers:
        settings.EMAIL_BACKEND, settings.EMAIL_HOST = "cardgame.mail.EmailBackend", "127.0.0.1"
        settings.EMAIL_PORT = never_answers.getsockname()[1] if silent else free_port()
        settings.EMAIL_TIMEOUT = 0.1
        answer = client.post("/accounts/password/reset/", {"email": "ann@example.com"})
    assert answer.status_code == 503
    assert "The mail could not be sent" in answer.text


def test_a_fault_of_ours_is_a_problem_document_that_gives_nothing_away(db, client, monkeypatch):
    def fail(*args, **kwargs):
        raise ZeroDivisionError("hush")

    monkeypatch.setattr("guards.problems.RefusalMiddleware.__call__", fail)
    client.raise_request_exception = False
    answer, page = client.get("/api/v1/games/"), client.get("/")
    assert problem_of(answer) == (500, "server_error")
    assert (page.status_code, "Something went wrong" in page.text) == (500, True)
    assert "hush" not in answer.text + page.text


def test_the_schema_comes_in_the_format_that_is_asked_for(db, client):
    assert client.get("/api/v1/schema/?format=json").json()["openapi"] == "3.1.0"
    assert problem_of(client.get("/api/v1/schema/?format=xml")) == (404, "not_found")
    assert client.get("/api/v1/games/?format=xml").status_code == 200
