"""Memory under sustained load: every kind of work, over and over, on processes that are never replaced."""

import time
from functools import partial

from benchmarks.launch.delays import beside_streams
from benchmarks.launch.rewards import reward_delays
from benchmarks.launch.rounds import say
from benchmarks.launch.stage import PAGES, Stage
from benchmarks.launch.table import ROLES
from benchmarks.launch.visits import visits

SECONDS = 5  # of each run
MOST_LAPS_OPENING = 4  # after which the stock of sealed packs could run out, and visits alone open packs


def soak(stage: Stage, minutes: float) -> str:
    """Return a table of each role's memory after every lap."""
    lines = [f"| Minutes | {' | '.join(ROLES)} |", "|---" * (1 + len(ROLES)) + "|"]
    started = time.monotonic()
    while time.monotonic() - started < 60 * minutes:
        _lap(stage, opening=len(lines) - 2 < MOST_LAPS_OPENING)
        sizes = " | ".join(f"{stage.megabytes(role):.0f} MB" for role in ROLES)
        lines.append(f"| {(time.monotonic() - started) / 60:.1f} | {sizes} |")
        say(lines[-1])
    return "\n".join(lines)


def _lap(stage: Stage, opening: bool) -> None:
    if opening:
        stage.open(SECONDS)
        stage.open(SECONDS, packs=100)
    beside_streams(stage, partial(visits, stage, SECONDS))
    for page in PAGES:
        stage.page(SECONDS, page)
    reward_delays(stage, 50)
