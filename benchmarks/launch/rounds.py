"""What is run, in which order. A shared machine's speed drifts, so runs to compare come together."""

import sys
import time
from functools import partial

from benchmarks.launch.delays import beside_streams
from benchmarks.launch.stage import Run, Stage
from benchmarks.launch.table import Figures

STARTED = time.monotonic()
PAGES = ("packs", "history", "collection")
ROLES = ("web", "worker", "schedule")
SERVED = ("", "embedded ")  # the names of the two small stages, which are also the prefixes of their figures


def say(text: str) -> None:
    print(f"{time.monotonic() - STARTED:4.0f} s  {text}", file=sys.stderr, flush=True)


def keep(figures: Figures, name: str, run: Run) -> None:
    figures.runs[name].append(run)
    say(f"{name}: {run.rate:,.0f}/s" + (f", {run.refused} not 2xx" if run.refused else ""))


def page_round(stages: dict[str, Stage], figures: Figures) -> None:
    """Comes before any opening, while both sites' players still have like collections."""
    for page in PAGES:
        for site in ("", "large "):
            keep(figures, f"{site}{page}", stages[site].page(1, page))


def shop_round(stages: dict[str, Stage], figures: Figures, seconds: int) -> None:
    small, large, floor = stages[""], stages["large "], stages["floor"]
    keep(figures, "large buy", large.buy(seconds))
    keep(figures, "buy", small.buy(seconds))
    keep(figures, "open after buy", small.open(seconds))
    keep(figures, "large open", large.open(seconds))
    keep(figures, "textbook", small.open(seconds, path="/api/textbook/launch/"))
    keep(figures, "open", small.open(seconds))
    keep(figures, "floor", floor.floor(seconds))
    keep(figures, "hundred", small.open(seconds, packs=100))
    keep_memory(small, "", figures)


def side_round(stages: dict[str, Stage], figures: Figures, seconds: int) -> None:
    """The streams, and the figures that have no target."""
    small, embedded = stages[""], stages["embedded "]
    keep(figures, "prepared floor", stages["floor"].floor(seconds, "prepared"))
    keep(figures, "keyed", small.open(seconds, kind="keyed"))
    for site in SERVED:
        before = stages[site].open(seconds)
        run, delays = beside_streams(stages[site], partial(stages[site].open, 2 * seconds))
        after = stages[site].open(seconds)
        keep(figures, f"{site}streams", run)
        keep(
            figures,
            f"{site}no streams",
            Run((before.rate + after.rate) / 2, refused=before.refused + after.refused),
        )
        figures.delays[f"{site}event"] += delays
    keep(figures, "embedded open", embedded.open(seconds))
    keep(figures, "embedded buy", embedded.buy(seconds))
    keep(figures, "embedded hundred", embedded.open(seconds, packs=100))
    keep_memory(embedded, "embedded ", figures)


def keep_memory(stage: Stage, site: str, figures: Figures) -> None:
    for role in ROLES:
        figures.megabytes[f"{site}{role}"].append(stage.megabytes(role))
