import argparse
import json
import os
import resource
import shutil
import signal
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

from benchmarks.launch.delays import reward_delays
from benchmarks.launch.rounds import SERVED, STARTED, page_round, say, shop_round, side_round
from benchmarks.launch.soak import soak
from benchmarks.launch.stage import Stage
from benchmarks.launch.table import Figures, table
from tests.support.services import Postgres, Redis

POSTGRES_SETTINGS = {"shared_buffers": "2GB", "max_wal_size": "2GB", "checkpoint_timeout": "30min"}
MOST_ROUNDS, FEWEST_ROUNDS = 7, 4
LAST_ROUND_STARTS_BY = 440  # seconds, so that a slow machine is done in ten minutes too


def set_up(stack: ExitStack, scale: float, large: bool = True) -> dict[str, Stage]:
    folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="cardgame-bench-")))
    postgres = stack.enter_context(Postgres(fsync=True, settings=POSTGRES_SETTINGS))
    redis = stack.enter_context(Redis())
    players = int(1000 * scale)

    def services(name: str, number: int, template: str = "template1") -> dict[str, str]:
        return {"DATABASE_URL": postgres.create_database(name, template), "REDIS_URL": redis.url_of(number)}

    stages = {
        "": Stage(folder / "small", 300, players, services("small", 2)),
        "embedded ": Stage(folder / "embedded", 300, players, {}),
    }
    if large:
        stages = {"large ": Stage(folder / "large", 3000, 10 * players, services("large", 1)), **stages}
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(Stage.seed, stages.values()))
    floor = Stage(folder / "floor", 300, players, services("floor", 3, template="small"))
    floor.execute("CHECKPOINT")
    floor.floor(3)  # the first write to each page after a checkpoint costs more
    for stage in stages.values():
        stack.enter_context(stage.site)
        stage.open(2)  # warms each process's connections and caches
    return stages | {"floor": floor}


def audit(stage: Stage) -> int:
    """Returns the number of openings audited; a fault raises."""
    return int(json.loads(stage.site.manage("audit", "--json").stdout)["counts"]["openings"])


def stolen_seconds() -> float:
    """For which a virtual machine's host has kept its cores waiting. Only Linux says."""
    times = Path("/proc/stat")
    return int(times.read_text().split()[8]) / os.sysconf("SC_CLK_TCK") if times.exists() else 0


def measure(stages: dict[str, Stage], rounds: int | None, seconds: int, scale: float) -> str:
    figures, cores = Figures(), os.cpu_count() or 1
    started, stolen = time.monotonic(), stolen_seconds()
    for site in SERVED:
        figures.delays[f"{site}reward"] = reward_delays(stages[site], int(100 * scale))
    page_round(stages, Figures())  # to compile the templates
    for _ in range(min(rounds or MOST_ROUNDS, 5)):
        page_round(stages, figures)
    for number in range(rounds or MOST_ROUNDS):
        if not rounds and number >= FEWEST_ROUNDS and time.monotonic() - STARTED > LAST_ROUND_STARTS_BY:
            break
        shop_round(stages, figures, seconds)
        if number % 3 == 0:
            side_round(stages, figures, seconds)
    stolen = (stolen_seconds() - stolen) / cores / (time.monotonic() - started)
    stages["large "].open(1, packs=100)  # the audit deals the latest 1,000 again, so they must be real
    with ThreadPoolExecutor(2) as pool:
        audited = sum(pool.map(audit, (stages[site] for site in ("large ", *SERVED))))
    refused = sum(run.refused for runs in figures.runs.values() for run in runs)
    return (
        f"{table(figures)}\n\n{len(figures.runs['open'])} rounds of {seconds} s on {cores} cores, in"
        f" {time.monotonic() - STARTED:.0f} s; the host took {stolen:.0%} of their time. Answers that were"
        f" not 2xx: {refused}. The audit passed on all three sites, over {audited:,} openings."
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="scripts/bench", description="Prints the table of docs/performance.md."
    )
    parser.add_argument("--rounds", type=int, help=f"by default up to {MOST_ROUNDS}, as time allows")
    parser.add_argument("--seconds", type=int, default=2, help="of each run")
    parser.add_argument("--scale", type=float, default=1, help="below 1, fewer players, for a quick look")
    parser.add_argument("--soak", type=float, metavar="MINUTES", help="instead, watch each site's memory")
    options = parser.parse_args()
    if not (shutil.which("wrk") and Postgres.available() and Redis.available()):
        sys.exit(
            "This needs wrk, PostgreSQL and Redis. On Debian: apt-get install wrk postgresql redis-server"
        )
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 10_000), most_files))

    signal.signal(signal.SIGTERM, lambda *_: sys.exit("Stopped."))  # so that the servers stop too
    with ExitStack() as stack:
        stages = set_up(stack, options.scale, large=not options.soak)
        say("seeded and serving")
        if not options.soak:
            print(measure(stages, options.rounds, options.seconds, options.scale))
            return
        for site, title in zip(SERVED, ("PostgreSQL and Redis", "Embedded default"), strict=True):
            print(f"{title}\n\n{soak(stages[site], options.soak)}\n", flush=True)
            print(f"The audit passed, over {audit(stages[site]):,} openings.\n", flush=True)


if __name__ == "__main__":
    main()
