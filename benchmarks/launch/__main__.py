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
from functools import partial
from pathlib import Path

from benchmarks.launch.delays import beside_streams, reward_delays
from benchmarks.launch.stage import Run, Stage
from benchmarks.launch.table import Figures, table
from tests.support.services import Postgres, Redis

STARTED = time.monotonic()
POSTGRES_SETTINGS = {"shared_buffers": "2GB", "max_wal_size": "8GB", "checkpoint_timeout": "30min"}


def say(text: str) -> None:
    print(f"{time.monotonic() - STARTED:4.0f} s  {text}", file=sys.stderr, flush=True)


def play_round(stages: dict[str, Stage], figures: Figures, seconds: int) -> None:
    def keep(name: str, run: Run) -> None:
        figures.runs[name].append(run)
        say(f"{name}: {run.rate:,.0f}/s" + (f", {run.refused} not 2xx" if run.refused else ""))

    small, large, embedded = stages[""], stages["large "], stages["embedded "]
    # Pages first and side by side, while both sites' players still have like collections.
    for page in ("packs", "history", "collection"):
        keep(page, small.page(max(1, seconds // 2), page))
        keep(f"large {page}", large.page(max(1, seconds // 2), page))
    keep("textbook", small.open(seconds, path="/api/textbook/launch/"))
    keep("floor", stages["floor"].floor(seconds))
    keep("keyed", small.open(seconds, kind="keyed"))
    keep("large buy", large.buy(seconds))
    keep("large open", large.open(seconds))
    for site, stage in (("", small), ("embedded ", embedded)):
        keep(f"{site}open", stage.open(seconds))
        keep(f"{site}buy", stage.buy(seconds))
        run, delays = beside_streams(stage, partial(stage.open, seconds))
        keep(f"{site}streams", run)
        figures.delays[f"{site}event"] += delays
        keep(f"{site}hundred", stage.open(seconds, packs=100))
        for role in ("web", "worker", "schedule"):
            figures.megabytes[f"{site}{role}"].append(stage.megabytes(role))


def set_up(stack: ExitStack, scale: float) -> dict[str, Stage]:
    folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="cardgame-bench-")))
    postgres = stack.enter_context(Postgres(fsync=True, settings=POSTGRES_SETTINGS))
    redis = stack.enter_context(Redis())
    players = int(1000 * scale)

    def services(name: str, number: int, template: str = "template1") -> dict[str, str]:
        return {"DATABASE_URL": postgres.create_database(name, template), "REDIS_URL": redis.url_of(number)}

    stages = {
        "large ": Stage(folder / "large", 3000, 10 * players, services("large", 1)),
        "": Stage(folder / "small", 300, players, services("small", 2)),
        "embedded ": Stage(folder / "embedded", 300, players, {}),
    }
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(Stage.seed, stages.values()))
    floor = Stage(folder / "floor", 300, players, services("floor", 3, template="small"))
    floor.execute("CHECKPOINT")
    floor.floor(3)  # the first write to each page after a checkpoint costs more
    for stage in stages.values():
        stack.enter_context(stage.site)
        stage.open(2)  # warms each process's connections and caches
        for page in ("packs", "history", "collection"):
            stage.page(1, page)
    return stages | {"floor": floor}


def audit(stage: Stage) -> int:
    """Returns the number of openings audited; a fault raises."""
    return int(json.loads(stage.site.manage("audit", "--json").stdout)["counts"]["openings"])


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="scripts/bench", description="Prints the table of docs/performance.md."
    )
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seconds", type=int, default=4, help="of each run")
    parser.add_argument("--scale", type=float, default=1, help="below 1, fewer players, for a quick look")
    options = parser.parse_args()
    if not (shutil.which("wrk") and Postgres.available() and Redis.available()):
        sys.exit(
            "This needs wrk, PostgreSQL and Redis. On Debian: apt-get install wrk postgresql redis-server"
        )
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 10_000), most_files))

    signal.signal(signal.SIGTERM, lambda *_: sys.exit("Stopped."))  # so that the servers stop too
    figures = Figures()
    with ExitStack() as stack:
        stages = set_up(stack, options.scale)
        say("seeded and serving")
        for site in ("", "embedded "):
            figures.delays[f"{site}reward"] = reward_delays(stages[site], int(100 * options.scale))
        for _ in range(options.rounds):
            play_round(stages, figures, options.seconds)
        with ThreadPoolExecutor(2) as pool:
            audited = sum(pool.map(audit, (stages[site] for site in ("large ", "", "embedded "))))
    refused = sum(run.refused for runs in figures.runs.values() for run in runs)
    print(table(figures))
    print(
        f"\n{options.rounds} rounds of {options.seconds} s on {os.cpu_count()} cores, in"
        f" {time.monotonic() - STARTED:.0f} s. Answers that were not 2xx: {refused}."
        f" The audit passed on all three sites, over {audited:,} openings."
    )


if __name__ == "__main__":
    main()
