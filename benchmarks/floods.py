"""Measures a buyer's waits while one address floods the site. Run as `python -m benchmarks.floods`.

One web process of the real `serve`, on SQLite with default limits, holds a small game and one of 20,000
cards. Each flood keeps 16 requests to the large game under way for two seconds. Meanwhile a player buys a
pack of the small game, by turns from another address and from the flood's own.
"""

import asyncio
import json
import tempfile
import time
import uuid
from collections import Counter
from itertools import count
from pathlib import Path
from statistics import median
from typing import NamedTuple

from tests.support.site import Site

CARDS, AT_ONCE, SECONDS, MOST_REQUESTS = 20_000, 16, 2, 3000
FLOODER, ELSEWHERE = "192.0.2.1", "192.0.2.2"  # as the proxy's header names them; all is sent on loopback
LARGE, SMALL = "/api/v1/games/large/", "/api/v1/games/small/"
SEED = f"""
import json
from accounts.models import Token, User
from collecting.gamefile.importing import import_game

owner = User.objects.create_user("owner")
for slug, size in (("small", 100), ("large", {CARDS})):
    cards = [dict(code=f"c{{n}}", name=f"Card {{n}}", rarity="Common") for n in range(size)]
    game = dict(format=1, slug=slug, name=slug, published=True, cards=cards)
    game["rarities"] = [dict(name="Common", percent=100)]
    game["packs"] = [dict(slug="standard", name="Standard", cost=0, size=5)]
    import_game(json.dumps(game).encode(), owner)
print(*(Token.issue(name="floods", user=User.objects.create_user(name))[1] for name in ("buyer", "flooder")))
"""


class Call(NamedTuple):
    line: str
    token: str = ""
    body: bytes = b""


class Client:
    """Sends requests by hand, since an HTTP client would take more of the cores than the server does."""

    def __init__(self, port: int) -> None:
        self.port = port
        self.streams: list[asyncio.StreamWriter] = []

    async def send(self, call: Call, address: str) -> tuple[int, bytes]:
        """Return the answer's status and body. An event stream is left open."""
        headers = {"Host": "localhost", "X-Forwarded-For": address, "Idempotency-Key": uuid.uuid4().hex}
        headers |= {"Content-Type": "application/json", "Content-Length": str(len(call.body))}
        headers |= {"Authorization": f"Bearer {call.token}"} if call.token else {}
        head = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        writer.write(f"{call.line} HTTP/1.0\r\n{head}\r\n".encode() + call.body)
        answer = await reader.readuntil(b"\r\n\r\n")
        if b"text/event-stream" in answer:
            self.streams.append(writer)
            return int(answer.split()[1]), b""
        body = await reader.read()
        writer.close()
        return int(answer.split()[1]), body

    async def fetch(self, call: Call) -> bytes:
        status, body = await self.send(call, ELSEWHERE)
        if status >= 300:
            raise RuntimeError(f"{call.line} was answered with {status}: {body[:300]!r}")
        return body


async def beside(client: Client, purchase: Call, flood: Call | None) -> str:
    """Buy for as long as the flood lasts, and return the table's cells."""
    statuses: Counter[int] = Counter()
    waits: dict[str, list[float]] = {ELSEWHERE: [], FLOODER: []}
    ends, sent = time.monotonic() + SECONDS, count()

    async def send_many() -> None:
        while flood and time.monotonic() < ends and next(sent) < MOST_REQUESTS:
            statuses[(await client.send(flood, FLOODER))[0]] += 1

    flooding = asyncio.gather(*(send_many() for _ in range(AT_ONCE)))
    while time.monotonic() < ends or not flooding.done():
        for address, times in waits.items():
            await asyncio.sleep(0.05)
            started = time.perf_counter()
            status, _body = await client.send(purchase, address)
            times.append(1000 * (time.perf_counter() - started) if status == 201 else float("inf"))
    await flooding
    while client.streams:
        client.streams.pop().close()
    answers = ", ".join(f"{number} × {status}" for status, number in sorted(statuses.items()))
    return " | ".join([*(f"{median(times):.0f}; {max(times):.0f}" for times in waits.values()), answers])


async def measure(client: Client, buyer: str, flooder: str) -> None:
    order = b'{"pack": "standard"}'
    await client.fetch(purchase := Call(f"POST {SMALL}purchases/", buyer, order))
    bought = json.loads(await client.fetch(Call(f"POST {LARGE}purchases/", flooder, order)))
    sealed = json.dumps({"sealed": [bought["sealed"][0]["id"]]}).encode()
    opened = json.loads(await client.fetch(Call(f"POST {LARGE}openings/", flooder, sealed)))
    receipt = Call(f"GET {LARGE}openings/{opened['openings'][0]['id']}/receipt/", flooder)
    floods = {
        "None": None,
        "Event streams": Call(f"GET {LARGE}events/stream/", flooder),
        "Receipt checks": Call("POST /api/v1/receipts/verify/", body=await client.fetch(receipt)),
        "Receipts": receipt,
        "Odds, by REST": Call(f"GET {LARGE}packs/standard/odds/"),
        "Odds page": Call("GET /games/large/packs/standard/odds/"),
        "Card database": Call(f"GET {LARGE}cockatrice/"),
        "The game's page": Call("GET /games/large/"),
    }
    print("| Flood | Buyer elsewhere: median; worst (ms) | At the same address | The flood's answers |")
    print("|---|---|---|---|")
    for name, flood in floods.items():
        if flood:
            await client.fetch(flood)  # which fills the caches
        print(f"| {name} | {await beside(client, purchase, flood)} |", flush=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        site = Site(Path(folder), {"CARDGAME_PROXIES": "1"}, only=["web"])
        site.manage("migrate")
        buyer, flooder = site.manage("shell", "--no-imports", "--command", SEED).stdout.split()
        with site:
            asyncio.run(measure(Client(site.port), buyer, flooder))


if __name__ == "__main__":
    main()
