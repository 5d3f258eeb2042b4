"""The guarded HTTP client. Every address here leads to a loopback server that the test starts."""

import asyncio
import itertools
import socket
import ssl
import time

import pytest
import trustme

from guards import outbound
from guards.outbound import AddressRefused, AnswerTooLarge, FetchError, fetch, send
from tests.support.loopback import loopback_server


@pytest.fixture
def server(settings):
    settings.ALLOW_PRIVATE_ADDRESSES = True
    with loopback_server(lambda request: (200, {}, b"hello")) as server:
        yield server


@pytest.fixture
def lookups(monkeypatch):
    """Make every host name lead to loopback, and list the names that were looked up."""
    names, real = [], socket.getaddrinfo

    def getaddrinfo(host, *args, **options):
        names.append(host)
        return real("127.0.0.1", *args, **options)

    monkeypatch.setattr(socket, "getaddrinfo", getaddrinfo)
    return names


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "2130706433", "127.1", "[::ffff:127.0.0.1]"])
def test_loopback_is_refused_however_it_is_written(server, settings, host):
    settings.ALLOW_PRIVATE_ADDRESSES = False
    with pytest.raises(AddressRefused, match="not a public address"):
        fetch(f"http://{host}:{server.port}/", max_bytes=100)
    assert server.received == []


def test_a_name_is_judged_by_its_address_and_looked_up_once(server, settings, lookups):
    url = f"http://cards.test:{server.port}/a b?c=d"
    assert fetch(url, max_bytes=5).body == b"hello"
    assert lookups == [b"cards.test"]
    settings.ALLOW_PRIVATE_ADDRESSES = False
    with pytest.raises(AddressRefused):
        fetch(url, max_bytes=5)
    [request] = server.received
    assert (request.path, request.headers["host"]) == ("/a%20b?c=d", f"cards.test:{server.port}")


def test_each_redirect_is_checked(server, settings):
    def redirect(request):
        settings.ALLOW_PRIVATE_ADDRESSES = request.path == "/allowed"
        return 302, {"Location": server.url}, b""

    with loopback_server(redirect) as first:
        assert fetch(f"{first.url}/allowed", max_bytes=5).body == b"hello"
        with pytest.raises(AddressRefused):
            fetch(f"{first.url}/refused", max_bytes=5)
    assert (len(first.received), len(server.received)) == (2, 1)


def test_redirects_are_counted_or_not_followed(server):
    server.answer = lambda request: (307, {"Location": "/again"}, b"")
    with pytest.raises(FetchError, match="more than 2 times"):
        fetch(server.url, max_bytes=5, redirects=2)
    assert asyncio.run(send("POST", server.url, body=b"x", max_bytes=5)).status == 307
    assert [request.path for request in server.received] == ["/", "/again", "/again", "/"]


@pytest.mark.parametrize(
    "url", ["", "/path", "ftp://{}/", "http://ann:pw@{}/", "http://{}/\n", "http://{}x/"]
)
def test_a_malformed_address_is_refused(server, url):
    with pytest.raises(AddressRefused):
        fetch(url.format(f"127.0.0.1:{server.port}"), max_bytes=5)
    assert server.received == []


def test_an_endless_body_is_refused_or_cut(server):
    server.answer = lambda request: itertools.chain(
        [b"HTTP/1.1 200 OK\r\n\r\n"], itertools.repeat(b"x" * 999)
    )
    with pytest.raises(AnswerTooLarge, match="10,000 bytes"):
        fetch(server.url, max_bytes=10_000)
    assert asyncio.run(send("GET", server.url, max_bytes=3, truncate=True)).body == b"xxx"


@pytest.mark.parametrize("start", [b"HTTP/1.1 200 OK\r\nX-Slow: ", b"HTTP/1.1 200 OK\r\n\r\n"])
def test_an_answer_that_drips_runs_out_of_time(server, start):
    def drip(request):
        yield start
        while True:
            time.sleep(0.02)
            yield b"x"

    server.answer = drip
    with pytest.raises(FetchError, match=r"in 0\.3 seconds"):
        fetch(server.url, max_bytes=10_000, seconds=0.3)


def test_an_answer_that_is_not_http_is_an_error(server):
    server.answer = lambda request: [b"nonsense\r\n\r\n"]
    with pytest.raises(FetchError, match=r"connection to 127\.0\.0\.1 failed"):
        fetch(server.url, max_bytes=100)


def test_a_certificate_must_name_the_host(settings, lookups, monkeypatch):
    settings.ALLOW_PRIVATE_ADDRESSES = True
    authority, serving, trusting = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), outbound._tls
    authority.issue_cert("cards.test").configure_cert(serving)
    context = trusting.__wrapped__()
    authority.configure_trust(context)
    monkeypatch.setattr(outbound, "_tls", lambda: context)
    with loopback_server(tls=serving) as server:
        assert fetch(f"https://cards.test:{server.port}/", max_bytes=5).ok
        with pytest.raises(FetchError, match="CERTIFICATE_VERIFY_FAILED"):
            fetch(f"https://other.test:{server.port}/", max_bytes=5)
