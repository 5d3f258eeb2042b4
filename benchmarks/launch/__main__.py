import argparse
import json
import os
import resource
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path

from benchmarks.launch.players import READERS
from benchmarks.launch.rounds import one_pass, say
from benchmarks.launch.soak import soak
from benchmarks.launch.stage import PAGES, Stage
from benchmarks.launch.table import OWN_PAGES, Figures, table
from benchmarks.launch.visits import visits
from tests.support.chromium import find_chromium
from tests.support.services import Postgres, Redis

POSTGRES_SETTINGS = {"shared_buffers": "2GB", "max_wal_size": "2GB", "checkpoint_timeout": "30min"}
RELEASE = "1d695d8"  # 0.1.0
WARMING_LOADS = 4  # of each player's own pages, so that both web processes have drawn their cards
SERVED = {"small": "PostgreSQL and Redis", "embedded": "Embedded default"}


def seeded(stack: ExitStack, scales: dict[str, int]) -> dict[str, Stage]:
    """Return sites of these sizes as the release left them. A name with "embedded" in it is on SQLite."""
    folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="cardgame-bench-")))
    subprocess.run(["git", "archive", "--output", folder / "release.tar", RELEASE], check=True)
    shutil.unpack_archive(folder / "release.tar", folder / "code")
    postgres = stack.enter_context(Postgres(fsync=True, settings=POSTGRES_SETTINGS))
    redis = stack.enter_context(Redis())
    stages = {}
    for number, (name, scale) in enumerate(scales.items(), 1):
        services = {}
        if "embedded" not in name:
            services = {"DATABASE_URL": postgres.create_database(name), "REDIS_URL": redis.url_of(number)}
        stages[name] = Stage(folder / name, scale, services, folder / "code")
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(Stage.seed, stages.values()))
    say("seeded")
    return stages


def upgrade(stages: dict[str, Stage]) -> None:
    """Move the sites to today's code, but for the two references."""
    for name, stage in stages.items():
        if name not in ("release", "floor"):
            say(f"upgrading the {name} site ({100 * stage.players:,} openings) took {stage.upgrade()}")
            stage.furnish()


@contextmanager
def serving(stages: dict[str, Stage]) -> Iterator[None]:
    """Start the sites, and warm each process's connections and caches."""
    with ExitStack() as stack:
        for name, stage in stages.items():
            if name == "floor":
                stage.reseal()
            if stage.database:
                stage.execute("CHECKPOINT")
            if name == "floor":
                stage.floor(2)  # the first write to each page after a checkpoint costs more
                continue
            stack.enter_context(stage.site)
            visits(stage, 3)
            stage.open(1)
            for page in PAGES if name in ("small", "large") else ():
                stage.warm(page, WARMING_LOADS * len(READERS) if page in OWN_PAGES else 1)
            stage.settle()
        yield


def audit(stage: Stage) -> int:
    """Audit a site and return its number of openings. A fault raises."""
    return int(json.loads(stage.site.manage("audit", "--json").stdout)["counts"]["openings"])


def stolen_seconds() -> float:
    """Return the time for which a virtual machine's host has kept its cores waiting. Only Linux says."""
    times = Path("/proc/stat")
    return int(times.read_text().split()[8]) / os.sysconf("SC_CLK_TCK") if times.exists() else 0


def measure(stages: dict[str, Stage], passes: int, seconds: int) -> None:
    figures, cores = Figures(), os.cpu_count() or 1
    started, stolen = time.monotonic(), stolen_seconds()
    for _pass in range(passes):
        with serving(stages):
            one_pass(stages, figures, seconds)
    stolen = (stolen_seconds() - stolen) / cores / (time.monotonic() - started)
    print(f"\n{table(figures)}\n\n{passes} runs, with loads of {seconds} s, on {cores} cores;", end=" ")
    print(
        f"the host took {stolen:.0%} of their time. Answers that were not 2xx: {figures.refused}.", flush=True
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="scripts/bench", description="Prints the table of docs/performance.md."
    )
    parser.add_argument("--rounds", type=int, default=3, help="runs of the whole table, each on new servers")
    parser.add_argument("--seconds", type=int, default=4, help="of each load")
    parser.add_argument(
        "--scale", type=float, default=1, help="below 1, a smaller large site, for a quick look"
    )
    parser.add_argument(
        "--upgrade", action="store_true", help="instead, time a large site's upgrade on each database"
    )
    parser.add_argument("--soak", type=float, metavar="MINUTES", help="instead, watch each site's memory")
    options = parser.parse_args()
    if not (shutil.which("wrk") and Postgres.available() and Redis.available() and find_chromium()):
        sys.exit("This needs the Debian packages wrk, postgresql, redis-server and chromium, or their like.")
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 10_000), most_files))

    signal.signal(signal.SIGTERM, lambda *_: sys.exit("Stopped."))  # so that the servers stop too
    with ExitStack() as stack:
        large = max(1, round(10 * options.scale))
        if options.upgrade:
            for name, stage in seeded(stack, {"embedded": large, "PostgreSQL": large}).items():
                print(f"{name}, {100 * stage.players:,} openings: {stage.upgrade()}", flush=True)
            return
        references = {} if options.soak else {"large": large, "release": 1, "floor": 1}
        stages = seeded(stack, references | dict.fromkeys(SERVED, 1))
        upgrade(stages)
        if options.soak:
            stack.enter_context(serving(stages))
            for name, title in SERVED.items():
                print(f"{title}\n\n{soak(stages[name], options.soak)}\n", flush=True)
        else:
            measure(stages, options.rounds, options.seconds)
        with ThreadPoolExecutor(2) as pool:
            audited = sum(pool.map(audit, (stages[name] for name in SERVED)))
        print(f"The audit passed on both small sites, over {audited:,} openings.")


if __name__ == "__main__":
    main()
