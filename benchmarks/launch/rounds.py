"""What is run, in which order. A shared machine's speed drifts, so runs to compare come together."""

import sys
import time
from functools import partial

from benchmarks.launch.delays import beside_streams, percentile
from benchmarks.launch.phone import on_a_phone
from benchmarks.launch.rewards import busy_workers, reward_delays
from benchmarks.launch.stage import PAGES, Run, Stage
from benchmarks.launch.table import ROLES, Figures
from benchmarks.launch.visits import visits

STARTED = time.monotonic()
MATCHES = 100


def say(text: str) -> None:
    print(f"{time.monotonic() - STARTED:4.0f} s  {text}", file=sys.stderr, flush=True)


def one_pass(stages: dict[str, Stage], figures: Figures, seconds: int) -> None:
    """Measure every row of the table once."""

    def keep(site: str, work: str, value: float) -> None:
        figures.values[site, work].append(value)
        say(f"{site} {work}: {value:,.2f}")

    def keep_run(site: str, work: str, run: Run) -> None:
        figures.refused += run.refused
        keep(site, work, run.rate)
        stages[site].settle()

    small, compared = stages["small"], ("release", "small", "large", "embedded")
    for site in compared:
        keep_run(site, "visit", visits(stages[site], seconds))
    for page in PAGES:
        for site in ("small", "large"):
            keep_run(site, page, stages[site].page(2, page))
    for site in compared:
        keep_run(site, "open", stages[site].open(seconds))
    keep_run("floor", "open", stages["floor"].floor(seconds))
    for site in compared:
        keep_run(site, "hundred", stages[site].open(seconds, packs=100))
    run, delays = beside_streams(small, partial(small.open, seconds))
    keep_run("small", "streams", run)
    keep("small", "event", 1000 * percentile(delays, 0.99))
    for site in ("small", "embedded"):
        stage = stages[site]
        phone = on_a_phone(stage.site.url + PAGES["packs"], stage.cookies("visitors")[0])
        for work, value in phone._asdict().items():
            keep(site, work, value)
        with busy_workers(stage):
            keep(site, "reward", 1000 * percentile(reward_delays(stage, MATCHES), 0.99))
        stage.settle()
        for role in ROLES:
            keep(site, role, stage.megabytes(role))
