"""A keyed POST that changes nothing stores nothing, and a long report is stored abridged."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from guards import endpoints
from guards.models import StoredAnswer
from tests.support.games import api_client, cards, game_file

EMBER = "/api/v1/games/ember/"
KEY = {"Idempotency-Key": "one"}


def test_a_post_that_only_computes_begins_no_transaction(game, creator):
    rest = api_client(creator)
    rest.get(f"{EMBER}wallet/")
    for route, body, status in [
        (f"{EMBER}pack-drafts/", {"composition": {"size": 3}}, 200),
        (f"{EMBER}packs/standard/preview/", {}, 200),
        (f"{EMBER}trade-previews/", {}, 403),
        ("/api/v1/receipts/verify/", {}, 400),
    ]:
        with CaptureQueriesContext(connection) as queries:
            assert rest.post(route, body, headers=KEY).status_code == status
        assert all(query["sql"].startswith("SELECT") for query in queries), route


def test_a_dry_run_leaves_its_key_for_the_real_one(game, creator):
    rest, asked = api_client(creator), {"kind": "card", "keys": ["c1"]}
    file = {"data": game_file(name="New"), "content_type": "application/json", "headers": KEY}
    assert rest.post("/api/v1/game-files/?dry_run=1", **file).status_code == 200
    assert rest.post(f"{EMBER}deletions/", asked | {"dry_run": True}, headers=KEY).status_code == 200
    assert not StoredAnswer.objects.exists()
    answers = [rest.post(f"{EMBER}deletions/", asked | {"dry_run": False}, headers=KEY) for _ in range(2)]
    assert (answers[1].json(), answers[1]["Idempotent-Replay"]) == (answers[0].json(), "true")


def test_a_long_report_is_replayed_abridged(game, creator, monkeypatch):
    monkeypatch.setattr(endpoints, "LONG_REPORT_BYTES", 1000)
    file = {"data": game_file(cards=cards(100)), "content_type": "application/json", "headers": KEY}
    first, again = (api_client(creator).post("/api/v1/game-files/", **file).json() for _ in range(2))
    assert len(first["diff"]["changes"]) > 90
    assert again["diff"]["changes"] == first["diff"]["changes"][:20]
    assert (again["counts"], again["abridged"]) == (first["counts"], True)
