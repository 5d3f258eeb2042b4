"""Input past each limit, sent to a real web process whose memory and processor time are capped."""

import base64
import json
import os
import resource
import struct
import zlib
from pathlib import Path

import httpx
import pytest

from accounts.models import Token
from guards import limits
from guards.limits import MEGABYTE
from tests.support.database import site_environment
from tests.support.games import game_file
from tests.support.site import Site

SPARE_MEMORY = 512 * MEGABYTE
SPARE_SECONDS = 10  # of processor time, for each request
GAME = "games/ember/"
HEAD = "format: 1\nslug: ember\nname: Ember\n"


def blank_png(side):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", side, side, 1, 0, 0, 0, 0))
    pixels = chunk(b"IDAT", zlib.compress(bytes(side * (1 + (side + 7) // 8))))
    return b"\x89PNG\r\n\x1a\n" + header + pixels + chunk(b"IEND", b"")


def with_cover(picture):
    return game_file(cover=f"data:image/png;base64,{base64.b64encode(picture).decode()}")


def laughs(step):
    return HEAD + "a0: &a0 {x: y}\n" + "".join(f"a{n + 1}: &a{n + 1} {step(f'*a{n}')}\n" for n in range(30))


def many(count, **row):
    return [{key: value.format(n) for key, value in row.items()} for n in range(count)]


# name: (what the refusal must say, the body)
GAME_FILES = {
    "144 megapixels in 17 KB": ("megapixels", lambda: with_cover(blank_png(12_000))),
    "just too many pixels": ("megapixels", lambda: with_cover(blank_png(5001))),
    "a heavy picture": ("10 MB", lambda: with_cover(blank_png(8) + bytes(limits.MAX_IMAGE_BYTES))),
    "aliases of aliases": ("aliases", lambda: laughs(lambda alias: f"[{alias}, {alias}, {alias}]")),
    "merges of merges": ("aliases", lambda: laughs(lambda alias: f"{{<<: [{alias}, {alias}]}}")),
    "aliases of a long text": (
        "",
        lambda: f"{HEAD}description: &a {'é' * MEGABYTE}\ncards: [{'*a,' * 190_000}]",
    ),
    "nested YAML": ("nest", lambda: HEAD + "cards: " + "[" * MEGABYTE),
    "nested YAML blocks": ("nest", lambda: HEAD + "cards:\n" + "- " * MEGABYTE),
    "nested JSON": ("nest", lambda: '{"cards":' * 100_000 + "1" + "}" * 100_000),
    "millions of empty lists": ("", lambda: '{"cards": [' + "[]," * (15 * MEGABYTE) + "[]]}"),
    "a million bad cards": ("", lambda: game_file(cards=[{}] * 1_000_000)),
    "a huge exponent": ("", lambda: HEAD + "rarities: [{name: A, percent: 1e999999999}]"),
    "a million digits": ("", lambda: HEAD + "starting_balance: " + "9" * MEGABYTE),
    "too many cards": (
        "100000",
        lambda: game_file(cards=many(limits.MAX_CARDS + 1, code="c{}", name="C", rarity="Rare")),
    ),
    "too many rarities": (
        "100",
        lambda: game_file(rarities=many(limits.MAX_RARITIES + 1, name="R{}", percent="0")),
    ),
    "too many packs": ("200", lambda: game_file(packs=many(limits.MAX_PACK_TYPES + 1, slug="p{}", name="P"))),
    "too many decks": ("1000", lambda: game_file(decks=many(limits.MAX_DECKS + 1, code="d{}", name="D"))),
    "a huge pack": ("size", lambda: game_file(packs=[{"slug": "p", "name": "P", "size": 10**9}])),
}
# name: (what the refusal must say, the route, the body)
REQUESTS = {
    "a large body": ("10 MB", "purchases/", lambda: {"pack": "x" * limits.MAX_FORM_BYTES}),
    "a deep body": ("nest", "purchases/", lambda: "[" * 100_000),
    "a wide body": ("", "openings/", lambda: '{"sealed": [' + "[]," * (3 * MEGABYTE) + "[]]}"),
    "many players": ("", "matches/", lambda: {"external_id": "m", "against": "ai", "players": [{}] * 10**6}),
    "an endless number": ("", "purchases/", lambda: '{"pack": "standard", "quantity": 1e999999999}'),
    "a large purchase": ("1000", "purchases/", lambda: {"pack": "standard", "quantity": 1001}),
    "a large opening": ("100", "openings/", lambda: {"sealed": list(range(1, 102))}),
    "a large grant": ("1000000000000", "grants/", lambda: {"player": "creator", "currency": 10**12 + 1}),
    "a large box": ("100", "boxes/", lambda: {"slug": "b", "name": "B", "pack": "standard", "count": 101}),
}


def cap(pid):
    """A little more processor time than the process has used. Past a cap, the kernel refuses or kills it."""
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    used = (int(user) + int(system)) // os.sysconf("SC_CLK_TCK")
    resource.prlimit(pid, resource.RLIMIT_CPU, (used + SPARE_SECONDS, resource.RLIM_INFINITY))
    if resource.prlimit(pid, resource.RLIMIT_DATA)[0] == resource.RLIM_INFINITY:
        data = int(Path(f"/proc/{pid}/statm").read_text().split()[5]) * resource.getpagesize()
        resource.prlimit(pid, resource.RLIMIT_DATA, (data + SPARE_MEMORY,) * 2)


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="only Linux can cap another process")
def test_whatever_is_past_a_limit_is_refused_within_the_caps(transactional_db, game, tmp_path, subtests):
    headers = {"Authorization": f"Bearer {Token.issue(user=game.owner, name='test')[1]}"}
    changes = game.changes.count()
    cases = {name: (words, "game-files/", body) for name, (words, body) in GAME_FILES.items()}
    cases |= {name: (words, GAME + route, body) for name, (words, route, body) in REQUESTS.items()}
    with (
        Site(tmp_path, site_environment() | {"CARDGAME_THREADS": "1"}, only=["web"]) as site,
        httpx.Client(base_url=f"{site.url}/api/v1/", headers=headers, timeout=240) as client,
    ):

        def send(route, body):
            client.get("me/")
            cap(*site.pids("web"))
            content = json.dumps(body) if isinstance(body, dict) else body
            return client.post(route, content=content, headers={"Content-Type": "application/json"})

        for name, (words, route, body) in cases.items():
            with subtests.test(case=name):
                answer = send(route, body())
                assert answer.status_code in (400, 413)
                assert words in answer.json()["detail"].replace(",", "") and len(answer.content) < 50_000
        assert game.changes.count() == changes
        assert send("game-files/", with_cover(blank_png(5000))).status_code == 200  # the most that is allowed
