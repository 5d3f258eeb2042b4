"""How long a match's reward takes, on an idle site and on one whose workers have other things to do."""

import random
import socket
import time
import uuid
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Event
from typing import Any

import httpx

from benchmarks.launch.players import OPENERS
from benchmarks.launch.stage import API, Stage

WINNER = f"player{OPENERS.start}"
CHORES: dict[str, dict[str, Any]] = {
    "forecasts/": {"pack": "standard"},
    "mass-grants/": {"goods": {"currency": {"main": 1}}, "reason": "Launch day"},
}


def reward_delays(stage: Stage, matches: int) -> list[float]:
    """Time each match from sending its report until its reward is shown as granted."""
    delays = []
    with _as_creator(stage) as client:
        for _ in range(matches):
            time.sleep(random.uniform(0, 0.1))  # so as not to fall in step with the broker's polling
            players = [{"player": WINNER, "outcome": "win", "completed": True}]
            report = {"external_id": uuid.uuid4().hex, "against": "ai", "players": players}
            started = time.perf_counter()
            match = client.post("matches/", json=report).raise_for_status().json()
            while match["players"][0]["status"] == "pending":
                if time.perf_counter() - started > 60:
                    raise TimeoutError("A reward did not arrive within a minute.")
                time.sleep(0.005)
                match = client.get(f"matches/{match['id']}/").raise_for_status().json()
            delays.append(time.perf_counter() - started)
    return delays


@contextmanager
def busy_workers(stage: Stage) -> Iterator[None]:
    """Keep a forecast and a mass grant under way, with a webhook whose receiver never answers."""
    over = Event()
    with socket.create_server(("127.0.0.1", 0)) as silent, _as_creator(stage) as client:
        address = {"url": f"http://127.0.0.1:{silent.getsockname()[1]}/"}
        webhook = client.post("webhooks/", json=address).raise_for_status().json()
        with ThreadPoolExecutor() as pool:
            chores = [pool.submit(_repeat, stage, route, over) for route in CHORES]
            try:
                silent.settimeout(60)
                with silent.accept()[0]:  # the first delivery, so the mass grant has begun
                    yield
            finally:
                over.set()
        client.delete(f"webhooks/{webhook['id']}/").raise_for_status()
        for chore in chores:
            chore.result()


def _repeat(stage: Stage, route: str, over: Event) -> None:
    with _as_creator(stage) as client:
        while not over.is_set():
            chore = client.post(route, json=CHORES[route]).raise_for_status().json()
            while chore["status"] != "done":
                if chore["status"] == "failed":
                    raise RuntimeError(f"{route} failed: {chore}")
                time.sleep(0.25)
                chore = client.get(f"{route}{chore['id']}/").raise_for_status().json()


def _as_creator(stage: Stage) -> httpx.Client:
    headers = {"Authorization": "Bearer cg_creator"}
    return httpx.Client(base_url=stage.site.url + API, headers=headers, trust_env=False, timeout=60)
