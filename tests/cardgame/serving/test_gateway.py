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


def test_a_header_with_other_than_ascii_is_kept(post):
    for key in ("zoë-1", "日本"):
        first, again = (
            post(f"Idempotency-Key: {key}\r\nContent-Length: {len(BODY)}", BODY) for _ in range(2)
        )
        assert (first[0], first[1]["id"]) == (201, again[1]["id"])
    assert Token.objects.filter(name="new").count() == 2


@pytest.mark.parametrize("city", ["Zürich".encode(), "Zürich".encode("latin-1")])
def test_a_foreign_cookie_does_not_stop_signing_in(site, ann, city):
    ann.set_password("secret")
    ann.save()
    url = f"{site.url}/accounts/login/"
    token = httpx.get(url, timeout=60).cookies["csrftoken"]
    form = {"login": ann.username, "password": "secret", "csrfmiddlewaretoken": token}
    cookies = b"city=" + city + b"; csrftoken=" + token.encode()
    assert httpx.post(url, data=form, headers={"Cookie": cookies}, timeout=60).status_code == 302


def test_odd_bytes_in_any_header_or_the_address_give_no_server_error(site):
    names = "Authorization Accept Accept-Language Content-Type Cookie Host Origin Referer Range X-CSRFToken"
    names += " X-Forwarded-For X-Request-ID If-None-Match If-Modified-Since Last-Event-ID Idempotency-Key"
    lines = [
        b"GET /api/v1/games/",
        b"POST /api/v1/receipts/verify/",
        b"POST /accounts/login/",
        b"GET /metrics",
    ]
    requests = [
        (line, name.encode()) for line in [*lines, b"GET /static/css/base.css"] for name in names.split()
    ]
    requests += [(b"GET " + path, b"X") for path in ("/api/v1/games/?search=ü".encode(), b"/%ff/?a=%ff")]
    for line, name in requests:
        with socket.create_connection(("127.0.0.1", site.port), timeout=60) as connection:
            connection.sendall(b"%s HTTP/1.1\r\n%s: Bearer \xff\xc3\xbc\r\n\r\n" % (line, name))
            with HTTPResponse(connection) as response:
                response.begin()
                assert response.status < 500 and response.getheader("X-Request-ID"), (line, name)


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
