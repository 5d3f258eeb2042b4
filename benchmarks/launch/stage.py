"""A seeded site under the real `serve`, and the load that can be put on it."""

import json
import re
import sqlite3
import subprocess
import sys
import time
from collections.abc import Mapping
from contextlib import closing
from pathlib import Path
from statistics import fmean
from string import Template
from typing import Any, NamedTuple

import psycopg

from benchmarks.launch.players import OPENERS, READERS, STOCK, first_sealed
from tests.support.services import descendants, postgres_program, wait_until
from tests.support.site import MANAGE, Site

HERE = Path(__file__).parent
CLIENTS = 16
WEB_PROCESSES = 2
API = "/api/v1/games/launch/"
SETTINGS = {
    "CARDGAME_RATE_WRITES": "1000000/minute",
    "CARDGAME_RATE_SERVER_WRITES": "1000000/minute",
    "CARDGAME_ALLOW_PRIVATE_ADDRESSES": "on",  # for the webhook on loopback
}
PAGES = {name: f"/games/launch/{name}/" for name in ("packs", "collection", "history", "trades")}
PAGES |= {"desk": "/admin/games/launch/players/", "leaderboard": "/games/launch/community/"}
NEWS = """SELECT 1 FROM collecting_gameevent WHERE number IS NULL
    UNION ALL SELECT 1 FROM collecting_feed WHERE relayed < numbered LIMIT 1"""


class Run(NamedTuple):
    rate: float  # 2xx answers a second, times the packs in each
    refused: int = 0


class Stage:
    def __init__(self, folder: Path, scale: int, services: Mapping[str, str], release: Path) -> None:
        self.cards, self.players = 300 * scale, 1000 * scale
        self.offers = 200 * scale
        self.database = services.get("DATABASE_URL")
        released = [sys.executable, str(release / "manage.py")]
        self.site = Site(folder, {**SETTINGS, **services}, workers=WEB_PROCESSES, command=released)

    def seed(self) -> None:
        """Fill the site through the release's own code."""
        self.site.manage("migrate")
        own = f"import benchmarks; benchmarks.__path__.insert(0, {str(HERE.parent)!r})"
        code = f"{own}; from benchmarks.launch.seeding import seed; seed({self.cards}, {self.players})"
        self.site.manage("shell", "--no-imports", "--command", code)
        self.analyse()

    def upgrade(self) -> str:
        """Move the site to today's code, and say what its migration took."""
        self.site.command, started = MANAGE, time.monotonic()
        peak = "import resource; print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024)"
        code = (
            f"from django.core.management import call_command; call_command('migrate', verbosity=0); {peak}"
        )
        done = self.site.manage("shell", "--no-imports", "--command", code)
        if "Warning" in done.stderr:
            raise RuntimeError(done.stderr)
        seconds = time.monotonic() - started
        self.analyse()
        return f"{seconds:.0f} s and {done.stdout.strip()} MB"

    def furnish(self) -> None:
        code = f"from benchmarks.launch.furnishing import furnish; furnish({self.offers})"
        self.site.manage("shell", "--no-imports", "--command", code)
        self.analyse()

    def settle(self) -> None:
        """Wait for the worker to hand on the last run's events, so that the next run has the cores."""
        if self.site.command == MANAGE:
            wait_until(lambda: not self.execute(NEWS), "the event feed to catch up", timeout=300)

    def analyse(self) -> None:
        self.execute("VACUUM ANALYZE" if self.database else "ANALYZE")

    def cookies(self, group: str) -> list[str]:
        return (self.site.data_dir / group).read_text().split()

    def execute(self, *statements: str) -> list[Any]:
        """Run the statements, and return the rows of the last."""
        connection: Any = (
            psycopg.connect(self.database, autocommit=True)
            if self.database
            else sqlite3.connect(self.site.data_dir / "db.sqlite3", timeout=60, isolation_level=None)
        )
        with closing(connection):
            for statement in statements:
                cursor = connection.execute(statement)
            return list(cursor.fetchall()) if cursor.description else []

    def requests_made(self, at_a_time: int) -> int:
        """Count the requests' worth of one stock of sealed packs that are used up."""
        first = first_sealed(self.players, at_a_time)
        stock = f"id >= {first} AND id < {first + STOCK[at_a_time] * len(OPENERS)}"
        [(last,)] = self.execute(f"SELECT MAX(id) FROM shop_sealed WHERE {stock} AND opened_at IS NOT NULL")
        return int((last + 1 - first) // at_a_time) if last else 0

    def wrk(self, kind: str, path: str, seconds: int, players: range, packs: int = 1) -> Run:
        cookies = self.site.data_dir / ("creator" if path.startswith("/admin/") else "readers")
        options = ["-t1", f"-c{CLIENTS}", f"-d{seconds}", "--timeout=20", "-s", str(HERE / "requests.lua")]
        stock = (first_sealed(self.players, packs), packs, self.requests_made(packs) if kind == "open" else 0)
        arguments = map(str, (kind, path, players.start, len(players), *stock, cookies))
        printed = _output(["wrk", *options, self.site.url, "--", *arguments])
        time.sleep(0.3 if packs == 1 else 1.5)  # for the requests that wrk left under way
        result = json.loads(printed.splitlines()[-1])
        if result["refused"] > result["answered"] / 100:
            raise RuntimeError(f"Too many answers from {path} were not 2xx to measure it: {result}")
        rate = result["answered"] * packs / result["seconds"]
        return Run(rate, result["refused"])

    def open(self, seconds: int, packs: int = 1) -> Run:
        return self.wrk("open", f"{API}openings/", seconds, OPENERS, packs)

    def page(self, seconds: int, name: str) -> Run:
        return self.wrk("page", PAGES[name], seconds, READERS)

    def warm(self, name: str, requests: int) -> None:
        """Load a page at least this often. A warm-up by the clock would leave a slow machine colder."""
        answered = 0.0
        while answered < requests:
            answered += self.page(1, name).rate

    def floor(self, seconds: int) -> Run:
        """Run the bare SQL of an opening in the release's tables. Such a site would fail its audit."""
        [(digest, state, cards)] = self.execute(
            "SELECT recipe_digest, state::text, cards::text FROM shop_opening ORDER BY id LIMIT 1"
        )
        script = self.site.data_dir / "floor.sql"
        script.write_text(
            Template((HERE / "floor.sql").read_text()).substitute(digest=digest, state=state, cards=cards)
        )
        first = first_sealed(self.players, 1) + self.requests_made(1)
        values = {"first": first, "turn": 0, "clients": CLIENTS, "cards": self.cards}
        options = [f"-c{CLIENTS}", f"-T{seconds + 1}", "-Mprepared", "-P1", "-n", f"-f{script}"]
        options += [f"-D{name}={value}" for name, value in values.items()]
        printed = _output([str(postgres_program("pgbench")), *options, str(self.database)])
        # Its connections are new, and the server's are warm, so the first second does not count.
        rate = fmean(map(float, re.findall(r"progress: .*?([\d.]+) tps", printed)[1:]))
        return Run(rate)

    def reseal(self) -> None:
        """Undo the floor's openings, since three runs of it would use up the stock of sealed packs."""
        first = first_sealed(self.players, 1)
        self.execute(
            f"DELETE FROM shop_opening WHERE sealed_id >= {first}",
            f"UPDATE shop_sealed SET opened_at = NULL WHERE id >= {first} AND opened_at IS NOT NULL",
            "VACUUM ANALYZE",
        )

    def megabytes(self, role: str) -> float:
        """Return the resident memory of that role's largest process, such as one of the worker's children."""
        family = [pid for parent in self.site.pids(role) for pid in (parent, *descendants(parent))]
        sizes = _output(["ps", "-o", "rss=", "-p", ",".join(map(str, family))])
        return max(map(int, sizes.split())) / 1024


def _output(command: list[str]) -> str:
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    if done.returncode:
        raise RuntimeError(f"{command[0]} failed:\n{done.stdout}")
    return done.stdout
