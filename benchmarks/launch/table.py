"""Turns the rounds' figures into the table of docs/performance.md."""

import math
from collections import defaultdict
from dataclasses import dataclass, field
from statistics import median

from benchmarks.launch.delays import percentile
from benchmarks.launch.stage import Run

# Each is compared with the run that came just before or after it.
SCALED = {"open": "open after buy"} | {name: name for name in ("buy", "packs", "history", "collection")}


@dataclass
class Figures:
    runs: dict[str, list[Run]] = field(default_factory=lambda: defaultdict(list))
    delays: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    megabytes: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))

    def rate(self, name: str) -> str:
        return f"{median(run.rate for run in self.runs[name]):,.0f}/s"

    def ratio(self, name: str, reference: str) -> float:
        """Taken within each round, so that a slow minute touches both sides."""
        pairs = zip(self.runs[name], self.runs[reference], strict=True)
        return median(a.rate / b.rate for a, b in pairs if b.rate)

    def tail(self, name: str) -> float:
        return median(run.p99 / run.median for run in self.runs[name] if run.median)

    def p99(self, name: str) -> float:
        return 1000 * percentile(self.delays[name], 0.99)


def _at_least(value: float, target: float) -> tuple[str, str, bool]:
    shown = math.floor(100 * value) / 100  # so that a miss never reads as the target
    return f"{shown:.2f}", f"≥ {target:g}", value >= target


def _under(value: float, target: float, unit: str = "") -> tuple[str, str, bool]:
    return f"{value:.{0 if unit else 2}f}{unit}", f"< {target:g}{unit}", value < target


def table(figures: Figures) -> str:
    rate, ratio, tail, p99 = figures.rate, figures.ratio, figures.tail, figures.p99
    rows: list[tuple[str, str, str, str, bool | None, str]] = [
        ("The floor: pgbench, bare SQL", rate("floor"), "", "", None, ""),
        ("The same with prepared statements", rate("prepared floor"), "", "", None, ""),
        ("The textbook view", rate("textbook"), "", "", None, ""),
        (
            "Open one pack ÷ textbook",
            rate("open"),
            *_at_least(ratio("open", "textbook"), 8),
            rate("embedded open"),
        ),
        ("Open one pack ÷ floor", rate("open"), *_at_least(ratio("open", "floor"), 0.2), ""),
        ("Open one pack with an Idempotency-Key", rate("keyed"), "", "", None, ""),
        (
            "Open 100 a request, packs ÷ floor",
            rate("hundred"),
            *_at_least(ratio("hundred", "floor"), 4),
            rate("embedded hundred"),
        ),
        ("Buy ÷ open", rate("buy"), *_at_least(ratio("buy", "open after buy"), 1), rate("embedded buy")),
        ("p99 ÷ median of an opening", "", *_under(tail("open"), 3), f"{tail('embedded open'):.2f}"),
        *[
            (
                f"Ten times the data, time taken: {name}",
                f"{rate(small)} → {rate(f'large {name}')}",
                *_under(ratio(small, f"large {name}"), 1.25),
                "",
            )
            for name, small in SCALED.items()
        ],
        (
            "Match reported to reward paid, p99",
            "",
            *_under(p99("reward"), 1000, " ms"),
            f"{p99('embedded reward'):.0f} ms",
        ),
        (
            "Open with 1,000 streams ÷ without",
            rate("streams"),
            *_at_least(ratio("streams", "no streams"), 0.8),
            f"{ratio('embedded streams', 'embedded no streams'):.2f}",
        ),
        (
            "Request to event at the table, p99",
            "",
            *_under(p99("event"), 250, " ms"),
            f"{p99('embedded event'):.0f} ms",
        ),
    ]
    for role in ("web", "worker", "schedule"):
        sizes = [f"{max(figures.megabytes[f'{site}{role}']):.0f} MB" for site in ("", "embedded ")]
        rows.append((f"Memory, at most: {role}", sizes[0], "", "", None, sizes[1]))
    verdicts = {True: "met", False: "**missed**", None: ""}
    lines = [
        "| Work | PostgreSQL and Redis | Figure | Target | | Embedded default |",
        "|---|---|---|---|---|---|",
    ]
    lines += [f"| {' | '.join([*row[:4], verdicts[row[4]], row[5]])} |" for row in rows]
    return "\n".join(lines)
