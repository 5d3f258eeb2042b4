import pytest
from django.core.management import call_command

from guards import limits
from tests.support.games import api_client

URL = "/api/v1/games/ember/purchases/"


@pytest.mark.parametrize(
    ("body", "status", "code"),
    [
        (b"{", 400, "invalid"),
        (b"\xff\xfe", 400, "invalid"),
        (b'{"pack": NaN}', 400, "invalid"),
        (b'{"pack": "a\\u0000"}', 400, "invalid"),
        (b'{"pack": "\\ud800"}', 400, "invalid"),
        (b'{"pack": "standard", "quantity": 1e999999999}', 400, "invalid"),
        (b"[" * 100_000, 400, "invalid"),
        (b" " * (limits.MAX_FORM_BYTES + 1), 413, "too_large"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_bad_body_gets_a_problem_document(game, ann, body, status, code):
    answer = api_client(ann).post(URL, body, content_type="application/json")
    assert (answer.status_code, answer.json()["code"]) == (status, code)
    assert answer["Content-Type"] == "application/problem+json"


@pytest.mark.parametrize(
    ("method", "path", "status"),
    [
        ("get", "/api/v1/nothing/", 404),
        ("post", URL[:-1], 404),
        ("delete", URL, 405),
        ("get", "/api/v1/games/ember/cards/%00/", 400),
        ("get", f"/api/v1/games/ember/openings/{2**70}/", 404),
    ],
)
def test_a_wrong_address_gets_a_problem_document(game, ann, method, path, status):
    answer = getattr(api_client(ann), method)(path)
    assert (answer.status_code, answer.json()["status"]) == (status, status)


def test_a_session_needs_its_csrf_token(game, ann):
    client = api_client(ann)
    client.credentials()
    client.handler.enforce_csrf_checks = True
    client.force_login(ann)
    assert client.get("/api/v1/games/ember/wallet/").status_code == 200
    assert client.post(URL, {"pack": "standard"}).json()["code"] == "forbidden"


def test_the_openapi_document_is_valid_and_complete(tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", file=tmp_path / "schema.yaml")
    assert "/api/v1/games/{game}/openings/" in (tmp_path / "schema.yaml").read_text()
