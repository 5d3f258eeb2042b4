import json
import logging
import socket
from http.client import HTTPResponse
from pathlib import Path

import httpx
import pytest
from django.contrib.staticfiles import finders

from accounts.models import Token
from cardgame.logs import TextFormatter
from guards.limits import MAX_REQUEST_BYTES, MEGABYTE
from tests.support.games import api_client

BODY = b'{"name": "new"}'


@pytest.fixture
def post(site, ann):
    """post(header, *parts): asks for a token with exactly those bytes. Gives the status and the answer."""
    token = api_client(ann).secret

    def send(header, *parts, hang_up=False):
        with socket.create_connection(("127.0.0.1", site.port), timeout=60) as connection:
            head = f"Host: localhost\r\nAuthorization: Bearer {token}\r\nContent-Type: application/json"
            connection.sendall(f"POST /api/v1/tokens/ HTTP/1.1\r\n{head}\r\n{header}\r\n\r\n".encode())
            for part in parts:
                connection.sendall(part)
            if hang_up:
                connection.shutdown(socket.SHUT_WR)
            response = HTTPResponse(connection)
            response.begin()
            return response.status, json.loads(response.read())

    return send


def chunk(data):
    return b"%x\r\n%s\r\n" % (len(data), data)


def test_chunked_and_large_bodies_arrive_whole(post):
    assert (
        post("Transfer-Encoding: chunked", chunk(BODY[:5]), chunk(BODY[5:]), chunk(b""))[1]["name"] == "new"
    )
    large = b" " * (3 * MEGABYTE) + BODY
    assert post(f"Content-Length: {len(large)}", large)[1]["name"] == "new"


@pytest.mark.parametrize(
    ("header", "part"),
    [
        ("Transfer-Encoding: chunked", chunk(BODY)),
        ("Content-Length: 99", BODY),
        ("Content-Length: 5000000", BODY),
    ],
)
def test_a_body_that_is_cut_short_does_nothing(post, header, part):
    status, problem = post(header, part, hang_up=True)
    assert (status, problem["code"]) == (400, "invalid")
    assert not Token.objects.filter(name="new").exists()


def test_a_body_past_the_limit_is_refused_whether_declared_or_not(post):
    endless = [chunk(b" " * MEGABYTE)] * (MAX_REQUEST_BYTES // MEGABYTE) + [chunk(b" ")]
    for status, problem in (
        post(f"Content-Length: {MAX_REQUEST_BYTES + 1}"),
        post("Transfer-Encoding: chunked", *endless),
    ):
        assert (status, problem["code"]) == (413, "too_large")


@pytest.mark.parametrize(
    "name", ["css/base.css", "drf_spectacular_sidecar/swagger-ui-dist/swagger-ui-bundle.js"]
)
def test_static_files_are_served_with_no_collectstatic(site, name):
    content = Path(finders.find(name)).read_bytes()
    assert httpx.get(f"{site.url}/static/{name}", timeout=60).content == content
    assert httpx.head(f"{site.url}/static/{name}", timeout=60).headers["Content-Length"] == str(len(content))


def test_the_access_log_has_an_id_and_no_secret(db, client, caplog):
    caplog.set_level(logging.INFO, "cardgame.access")
    caplog.handler.setFormatter(TextFormatter())
    headers = {"Authorization": "Bearer hush", "X-Request-ID": "from-the-proxy"}
    response = client.get("/accounts/password/reset/key/1-hush/?invite=hush", headers=headers)
    assert response["X-Request-ID"] == "from-the-proxy"
    assert "password/reset" in caplog.text
    assert "from-the-proxy" in caplog.text
    assert "hush" not in caplog.text
