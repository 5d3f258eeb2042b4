"""What is run, in which order. A shared machine's speed drifts, so runs to compare come together."""

import sys
import time
from functools import partial

from benchmarks.launch.delays import beside_streams, reward_delays
from benchmarks.launch.stage import Run, Stage
from benchmarks.launch.table import PAGES, ROLES, Figures
from benchmarks.launch.visits import visits

STARTED = time.monotonic()


def say(text: str) -> None:
    print(f"{time.monotonic() - STARTED:4.0f} s  {text}", file=sys.stderr, flush=True)


def one_pass(stages: dict[str, Stage], figures: Figures, seconds: int) -> None:
    """Measure every row of the table once."""

    def keep(site: str, work: str, run: Run) -> None:
        figures.runs[site, work].append(run)
        say(f"{site} {work}: {run.rate:,.0f}/s" + (f", {run.refused} not 2xx" if run.refused else ""))

    compared = ("release", "small", "large", "embedded")
    for site in compared:
        keep(site, "visit", visits(stages[site], seconds))
    for page in PAGES:
        for site in ("small", "large"):
            keep(site, page, stages[site].page(1, page))
    for site in compared:
        keep(site, "open", stages[site].open(seconds))
    keep("floor", "open", stages["floor"].floor(seconds))
    for site in compared:
        keep(site, "hundred", stages[site].open(seconds, packs=100))
    small = stages["small"]
    run, delays = beside_streams(small, partial(small.open, seconds))
    keep("small", "streams", run)
    figures.delays["small", "event"] += delays
    for site in ("small", "embedded"):
        figures.delays[site, "reward"] += reward_delays(stages[site], 34)
        for role in ROLES:
            figures.megabytes[site, role].append(stages[site].megabytes(role))
