"""A seeded site under the real `serve`, and the load that can be put on it."""

import json
import math
import re
import sqlite3
import subprocess
import time
from collections.abc import Mapping
from contextlib import closing
from pathlib import Path
from statistics import fmean
from string import Template
from typing import Any, NamedTuple

import psycopg

from tests.support.services import descendants, postgres_program
from tests.support.site import Site

HERE = Path(__file__).parent
CLIENTS = 16
WEB_PROCESSES = 2
API = "/api/v1/games/launch/"
SETTINGS = {
    "DJANGO_SETTINGS_MODULE": "benchmarks.launch.settings",
    "CARDGAME_RATE_WRITES": "1000000/minute",
    "CARDGAME_RATE_SERVER_WRITES": "1000000/minute",
}


class Run(NamedTuple):
    rate: float  # 2xx answers a second, times the packs in each
    median: float = 0
    p99: float = 0
    refused: int = 0


class Stage:
    def __init__(self, folder: Path, cards: int, players: int, services: Mapping[str, str]) -> None:
        self.cards, self.players = cards, players
        self.database = services.get("DATABASE_URL")
        self.site = Site(folder, {**SETTINGS, **services}, workers=WEB_PROCESSES)
        self.best_rates: dict[tuple[str, int], float] = {}

    def seed(self) -> None:
        self.site.manage("migrate")
        code = f"from benchmarks.launch.seeding import seed; seed({self.cards}, {self.players})"
        self.site.manage("shell", "--no-imports", "--command", code)
        self.execute("VACUUM ANALYZE" if self.database else "ANALYZE")

    def execute(self, *statements: str) -> list[Any]:
        """Returns the rows of the last."""
        connection: Any = (
            psycopg.connect(self.database, autocommit=True)
            if self.database
            else sqlite3.connect(self.site.data_dir / "db.sqlite3", timeout=60, isolation_level=None)
        )
        with closing(connection):
            for statement in statements:
                cursor = connection.execute(statement)
            return list(cursor.fetchall()) if cursor.description else []

    def hand_out(self, packs: float, players: int, at_a_time: int = 1) -> int:
        """Grants about that many sealed packs, going round the first players. Returns the first one's id."""
        each = math.ceil(packs / players / at_a_time) * at_a_time
        [(last_grant, last_sealed)] = self.execute(
            "SELECT (SELECT COALESCE(MAX(id), 0) FROM shop_grant), (SELECT MAX(id) FROM shop_sealed)"
        )
        self.execute(
            f"""INSERT INTO shop_grant (wallet_id, pack_type_id, currency, quantity, reason, created_at)
            SELECT id, 1, 0, {each}, '', created_at
            FROM collecting_wallet WHERE id <= {players} ORDER BY id""",
            f"""WITH RECURSIVE turns (k) AS (SELECT 0 UNION ALL SELECT k + 1 FROM turns WHERE k + 1 < {each})
            INSERT INTO shop_sealed (wallet_id, pack_type_id, packs_inside, grant_id, secret_seed, created_at)
            SELECT wallet_id, 1, 0, id, SUBSTR(id || '0' || k || '{"f" * 64}', 1, 64), created_at
            FROM turns, shop_grant WHERE id > {last_grant} ORDER BY k / {at_a_time}, id""",
        )
        return int(self.execute(f"SELECT MIN(id) FROM shop_sealed WHERE id > {last_sealed}")[0][0])

    def wrk(self, kind: str, path: str, seconds: int, players: int, first: int = 0, packs: int = 1) -> Run:
        options = ["-t1", f"-c{CLIENTS}", f"-d{seconds}", "--timeout=20", "-s", str(HERE / "requests.lua")]
        arguments = map(str, (kind, path, players, first, packs, self.site.data_dir / "cookies"))
        printed = _output(["wrk", *options, self.site.url, "--", *arguments])
        time.sleep(0.3)  # requests that wrk left under way would otherwise take ids among the next hand-out's
        result = json.loads(printed.splitlines()[-1])
        if result["refused"] > result["answered"] / 100:
            raise RuntimeError(f"Too many answers from {path} were not 2xx to measure it: {result}")
        rate = result["answered"] * packs / result["seconds"]
        return Run(rate, result["median"], result["p99"], result["refused"])

    def open(self, seconds: int, packs: int = 1, path: str = f"{API}openings/", kind: str = "open") -> Run:
        players = self.players if packs == 1 else 4 * CLIENTS
        best = self.best_rates.get((path, packs), 1000 if packs == 1 else 15_000)
        first = self.hand_out(2 * best * seconds, players, packs)
        run = self.wrk(kind, path, seconds, players, first, packs)
        self.best_rates[path, packs] = max(best, run.rate)
        return run

    def buy(self, seconds: int) -> Run:
        return self.wrk("buy", f"{API}purchases/", seconds, self.players)

    def page(self, seconds: int, name: str) -> Run:
        signed_in = len((self.site.data_dir / "cookies").read_text().split())
        return self.wrk("page", f"/games/launch/{name}/", seconds, signed_in)

    def floor(self, seconds: int, protocol: str = "simple") -> Run:
        """Not for a site that is audited: every opening that it writes lists the same cards."""
        [(digest, state, cards)] = self.execute(
            "SELECT recipe_digest, state::text, cards::text FROM shop_opening ORDER BY id LIMIT 1"
        )
        script = self.site.data_dir / "floor.sql"
        script.write_text(
            Template((HERE / "floor.sql").read_text()).substitute(digest=digest, state=state, cards=cards)
        )
        best = self.best_rates.get((protocol, 1), 5000)
        first = self.hand_out(2 * best * (seconds + 1), self.players)
        values = {"first": first, "turn": 0, "clients": CLIENTS, "cards": self.cards}
        options = [f"-c{CLIENTS}", f"-T{seconds + 1}", f"-M{protocol}", "-P1", "-n", f"-f{script}"]
        options += [f"-D{name}={value}" for name, value in values.items()]
        printed = _output([str(postgres_program("pgbench")), *options, str(self.database)])
        # Its connections are new, and the server's are warm, so the first second does not count.
        rate = fmean(map(float, re.findall(r"progress: .*?([\d.]+) tps", printed)[1:]))
        self.best_rates[protocol, 1] = max(best, rate)
        return Run(rate)

    def megabytes(self, role: str) -> float:
        """The resident memory of that role's largest process, such as one of the worker's children."""
        family = [pid for parent in self.site.pids(role) for pid in (parent, *descendants(parent))]
        sizes = _output(["ps", "-o", "rss=", "-p", ",".join(map(str, family))])
        return max(map(int, sizes.split())) / 1024


def _output(command: list[str]) -> str:
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    if done.returncode:
        raise RuntimeError(f"{command[0]} failed:\n{done.stdout}")
    return done.stdout
