"""The deadline and the budget of request bodies, and the wait for a thread, with short limits."""

import asyncio
import errno
import io
import json
import threading
from concurrent.futures import ThreadPoolExecutor

from cardgame.serving import gateway as gateways
from cardgame.serving.bodies import SMALL_BYTES
from cardgame.serving.gateway import Gateway
from guards import limits

LARGE = b"x" * (2 * SMALL_BYTES)


def play(scene):
    """Run the scene in a thread, since a browser test may have left an event loop running in this one."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, scene()).result(60)


def echo(environ, start_response):
    start_response("200 OK", [])
    return [json.dumps({"code": len(environ["wsgi.input"].read())}).encode()]


async def post(gateway, parts, path="/"):
    """Send the parts that the generator yields, and return the answer's status and code."""
    sent = []

    async def receive():
        part = await anext(parts, None)
        return {"type": "http.request", "body": part or b"", "more_body": part is not None}

    async def send(message):
        sent.append(message)

    scope = {"type": "http", "http_version": "1.1", "method": "POST", "path": path}
    await gateway({**scope, "query_string": b"", "headers": []}, receive, send)
    return sent[0]["status"], json.loads(sent[1]["body"])["code"]


async def whole(part=b"{}", then=None):
    yield part
    if then:
        await then.wait()


def test_a_body_that_stalls_or_trickles_is_refused_and_let_go(monkeypatch):
    monkeypatch.setattr(limits, "BODY_STALL_SECONDS", 0.1)

    async def trickle():
        while True:
            await asyncio.sleep(0.02)
            yield b"x"

    async def scene():
        gateway = Gateway(echo, 1)
        stalled = [post(gateway, whole(LARGE, then=asyncio.Event())) for _ in range(200)]
        assert set(await asyncio.gather(*stalled, post(gateway, trickle()))) == {(408, "too_slow")}
        assert gateway.bodies.held_bytes == 0

    play(scene)


def test_past_the_budget_only_small_bodies_are_taken(monkeypatch):
    monkeypatch.setattr(limits, "MAX_HELD_BODY_BYTES", len(LARGE))

    async def scene():
        gateway, go_on = Gateway(echo, 1), asyncio.Event()
        first = asyncio.create_task(post(gateway, whole(LARGE, then=go_on)))
        while not gateway.bodies.held_bytes:
            await asyncio.sleep(0)
        assert await post(gateway, whole(LARGE)) == (503, "busy")
        assert await post(gateway, whole()) == (200, 2)
        go_on.set()
        assert await first == await post(gateway, whole(LARGE)) == (200, len(LARGE))

    play(scene)


def test_a_request_that_finds_no_thread_is_refused_and_never_runs(monkeypatch):
    monkeypatch.setattr(gateways, "WAIT_SECONDS", 0.1)
    ran, go_on = [], threading.Event()

    def stuck(environ, start_response):
        ran.append(environ["PATH_INFO"])
        if environ["PATH_INFO"] == "/first":
            go_on.wait(60)
        return echo(environ, start_response)

    async def scene():
        gateway = Gateway(stuck, 1)
        first = asyncio.create_task(post(gateway, whole(), "/first"))
        while not ran:
            await asyncio.sleep(0.01)
        assert await post(gateway, whole(), "/second") == (503, "busy")
        assert await post(gateway, whole(), "/healthz") == (200, 2)
        go_on.set()
        assert await first == await post(gateway, whole(), "/third") == (200, 2)
        assert ran == ["/first", "/healthz", "/third"]

    play(scene)


def test_an_answer_that_fails_midway_is_a_problem_document_and_costs_no_thread(monkeypatch):
    class FullDisk(io.BytesIO):
        def write(self, data):
            raise OSError(errno.ENOSPC, "No space left on device")

    def long_answer(environ, start_response):
        start_response("200 OK", [])
        yield from [b"part"] * 100
        if environ["PATH_INFO"] == "/faulty":
            raise ZeroDivisionError

    async def scene():
        gateway = Gateway(long_answer, 1)
        assert await post(gateway, whole(), "/faulty") == (500, "server_error")
        monkeypatch.setattr(gateways, "SpooledTemporaryFile", lambda size: FullDisk())
        assert await post(gateway, whole()) == (503, "busy")
        assert not gateway.threads.free.locked()

    play(scene)
