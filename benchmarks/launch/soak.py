"""Memory under sustained load: every kind of work, over and over, on processes that are never replaced."""

import time
from functools import partial

from benchmarks.launch.delays import beside_streams, reward_delays
from benchmarks.launch.rounds import PAGES, ROLES, say
from benchmarks.launch.stage import Stage

SECONDS = 5  # of each run


def soak(stage: Stage, minutes: float) -> str:
    """A table of each role's memory after every lap."""
    lines = [f"| Minutes | Packs opened | {' | '.join(ROLES)} |", "|---" * (2 + len(ROLES)) + "|"]
    started, opened = time.monotonic(), 0.0
    while time.monotonic() - started < 60 * minutes:
        opened += SECONDS * _lap(stage)
        sizes = " | ".join(f"{stage.megabytes(role):.0f} MB" for role in ROLES)
        lines.append(f"| {(time.monotonic() - started) / 60:.1f} | {round(opened, -3):,.0f} | {sizes} |")
        say(lines[-1])
    return "\n".join(lines)


def _lap(stage: Stage) -> float:
    """Returns the sum of its rates of opening."""
    runs = [stage.open(SECONDS, kind="keyed"), stage.open(SECONDS, packs=100)]
    runs.append(beside_streams(stage, partial(stage.open, SECONDS))[0])
    stage.buy(SECONDS)
    for page in PAGES:
        stage.page(SECONDS, page)
    reward_delays(stage, 50)
    return sum(run.rate for run in runs)
