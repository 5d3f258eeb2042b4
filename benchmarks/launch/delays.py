"""How long an event takes to reach a table's streams, which wrk cannot see."""

import asyncio
import time
from collections.abc import Callable
from functools import cache
from math import ceil
from typing import TypeVar

import httpx

from benchmarks.launch.stage import API, Stage

STREAMS, TABLES = 1000, 100
Result = TypeVar("Result")
Line = tuple[asyncio.StreamReader, asyncio.StreamWriter]


def percentile(samples: list[float], share: float) -> float:
    return sorted(samples)[ceil(share * len(samples)) - 1]


def beside_streams(stage: Stage, load: Callable[[], Result]) -> tuple[Result, list[float]]:
    """Run the load with 1,000 streams open on 100 tables, on which ten packs a second are moved.

    Each delay runs from sending that request until one stream has its event.
    """
    return asyncio.run(_beside_streams(stage, load))


@cache
def _set_tables(stage: Stage) -> tuple[list[str], list[int]]:
    """Open the tables, and return their ids and that of the one pack on each."""
    with httpx.Client(base_url=stage.site.url + API, trust_env=False, timeout=60) as client:
        tables = [client.post("tables/", headers=_as(host)).json()["id"] for host in range(TABLES)]
        packs = [
            client.post(f"tables/{table}/packs/", json={"pack": "standard"}, headers=_as(host)).json()["id"]
            for host, table in enumerate(tables)
        ]
    return tables, packs


async def _beside_streams(stage: Stage, load: Callable[[], Result]) -> tuple[Result, list[float]]:
    delays: list[float] = []
    tables, packs = _set_tables(stage)
    streams = [
        await asyncio.gather(*(_listen(stage, host, table) for _ in range(STREAMS // TABLES)))
        for host, table in enumerate(tables)
    ]

    async def move_a_pack(host: int) -> None:
        started = time.perf_counter()

        async def hear(reader: asyncio.StreamReader) -> None:
            await asyncio.wait_for(reader.readuntil(b"event: moved"), 60)
            delays.append(time.perf_counter() - started)

        move = _move(stage, host, f"{API}tables/{tables[host]}/pieces/{packs[host]}/")
        await asyncio.gather(move, *(hear(reader) for reader, _ in streams[host]))

    await asyncio.sleep(1)  # for the last of the arrivals to be announced
    loaded = asyncio.create_task(asyncio.to_thread(load))
    moves = []
    for host in range(TABLES):
        await asyncio.sleep(0.1)
        if not loaded.done():
            moves.append(asyncio.create_task(move_a_pack(host)))
    await asyncio.gather(*moves)
    result = await loaded
    for _, writer in (stream for table in streams for stream in table):
        writer.close()
    return result, delays


async def _listen(stage: Stage, host: int, table: str) -> Line:
    reader, writer = await _send(stage, host, f"GET /events/games/launch/tables/{table}/?after=0")
    await asyncio.wait_for(reader.readuntil(b"event: presence"), 60)
    return reader, writer


async def _move(stage: Stage, host: int, piece: str) -> None:
    reader, writer = await _send(stage, host, f"PATCH {piece}", '{"x": 77}')
    status = await asyncio.wait_for(reader.readline(), 60)
    writer.close()
    if b" 200 " not in status:
        raise RuntimeError(f"A move was answered with {status!r}.")


async def _send(stage: Stage, player: int, request: str, body: str = "") -> Line:
    """Send a request by hand, since an HTTP client would take more of the cores than the server does."""
    headers = {"Host": "localhost", "Content-Type": "application/json", "Content-Length": len(body)}
    head = "".join(f"{name}: {value}\r\n" for name, value in (headers | _as(player)).items())
    reader, writer = await asyncio.open_connection("127.0.0.1", stage.site.port)
    writer.write(f"{request} HTTP/1.1\r\n{head}\r\n{body}".encode())
    return reader, writer


def _as(player: int) -> dict[str, str]:
    return {"Authorization": f"Bearer cg_player{player}"}
