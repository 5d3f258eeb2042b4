"""Visits as a signed-in browser makes them: Packs page, buy, open with its reveal, Packs page, binder."""

import gzip
import json
import secrets
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from itertools import cycle
from urllib.parse import urlencode

from benchmarks.launch.stage import Run, Stage

BROWSERS = 8
GAME = "/games/launch/"
CSRF_TOKEN = "t" * 32


def visits(stage: Stage, seconds: int) -> Run:
    """Make whole visits for about this long, going round the players who are set apart for them."""
    cookies, started = cycle(stage.cookies("visitors")), time.perf_counter()

    def browse(_browser: int) -> float:
        made = 0
        with closing(HTTPConnection("127.0.0.1", stage.site.port, timeout=60)) as line:
            while time.perf_counter() - started < seconds:
                _visit(line, next(cookies))
                made += 1
        return made / (time.perf_counter() - started)

    with ThreadPoolExecutor(BROWSERS) as pool:
        return Run(sum(pool.map(browse, range(BROWSERS))))


def _visit(line: HTTPConnection, cookie: str) -> None:
    def send(path: str, **form: object) -> bytes:
        headers = {"Cookie": f"{cookie}; csrftoken={CSRF_TOKEN}", "Accept-Encoding": "gzip"}
        if form:
            form["key"] = key = secrets.token_hex(16)
            headers |= {"Content-Type": "application/x-www-form-urlencoded", "Accept": "application/json"}
            headers |= {"X-CSRFToken": CSRF_TOKEN, "Idempotency-Key": key}
        line.request("POST" if form else "GET", path, urlencode(form) or None, headers)
        answer = line.getresponse()
        if answer.status != 200:
            raise RuntimeError(f"{path} answered {answer.status}: {answer.read(300)!r}")
        return gzip.decompress(answer.read()) if answer.getheader("Content-Encoding") else answer.read()

    send(f"{GAME}packs/")
    send(f"{GAME}packs/buy/", pack="standard", quantity=1, expected_cost=10)
    seed = secrets.token_hex(16)
    opened = json.loads(
        send(f"{GAME}packs/open/", open="pack:standard:1", client_seed=seed, with_reveal="true")
    )
    if "reveal" not in opened:  # the release's page fetches it afterwards
        send(opened["url"])
    send(f"{GAME}packs/")
    send(f"{GAME}collection/")
