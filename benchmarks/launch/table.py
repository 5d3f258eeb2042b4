"""Turns the passes' figures into the table of docs/performance.md."""

from collections import defaultdict
from dataclasses import dataclass, field
from statistics import median

from benchmarks.launch.delays import percentile
from benchmarks.launch.stage import Run

PAGES = {"packs": "Packs page", "collection": "Binder page", "history": "History page"}
ROLES = ("web", "worker", "long worker", "schedule")
Key = tuple[str, str]  # a site, and a kind of work


@dataclass
class Figures:
    runs: dict[Key, list[Run]] = field(default_factory=lambda: defaultdict(list))
    delays: dict[Key, list[float]] = field(default_factory=lambda: defaultdict(list))
    megabytes: dict[Key, list[float]] = field(default_factory=lambda: defaultdict(list))

    def rate(self, site: str, work: str) -> str:
        rates = [run.rate for run in self.runs[site, work]]
        return f"{median(rates):,.0f}/s" if rates else ""

    def ratio(self, of: Key, to: Key, at_least: float = 0, at_most: float = 0) -> list[str]:
        """Return the cells for a ratio and its target. Taken within each pass, a slow minute hits both."""
        ratios = [a.rate / b.rate for a, b in zip(self.runs[of], self.runs[to], strict=True)]
        middle, target = median(ratios), ""
        if at_least:
            target = f"≥ {at_least:g}: {'met' if middle >= at_least else '**missed**'}"
        elif at_most:
            target = f"≤ {at_most:g}: {'met' if middle <= at_most else '**missed**'}"
        return [f"{middle:.2f} ({min(ratios):.2f} to {max(ratios):.2f})", target]

    def p99(self, site: str, work: str) -> str:
        return f"{1000 * percentile(self.delays[site, work], 0.99):.0f} ms" if self.delays[site, work] else ""


def table(figures: Figures) -> str:
    rate, ratio = figures.rate, figures.ratio
    works = {"visit": "Visits", "open": "One pack a request", "hundred": "100 packs a request"}
    rows = [
        [
            f"{title} ÷ release 0.1.0 ({rate('release', work)})",
            rate("small", work),
            *ratio(("small", work), ("release", work), at_least=target),
            rate("embedded", work),
        ]
        for (work, title), target in zip(works.items(), (2, 0.55, 0.9), strict=True)
    ]
    rows += [
        [
            f"{works[work]} ÷ the floor ({rate('floor', 'open')})",
            "",
            *ratio(("small", work), ("floor", "open")),
            "",
        ]
        for work in ("open", "hundred")
    ]
    rows += [
        [
            f"{title}, in one-pack openings",
            rate("small", page),
            *ratio(("small", "open"), ("small", page), at_most=2),
            "",
        ]
        for page, title in PAGES.items()
    ]
    rows += [
        [
            f"Ten times the data, time taken: {title}",
            rate("large", work),
            *ratio(("small", work), ("large", work), at_most=1.25),
            "",
        ]
        for work, title in (works | PAGES).items()
    ]
    rows.append(
        [
            "One pack with 1,000 streams ÷ without",
            rate("small", "streams"),
            *ratio(("small", "streams"), ("small", "open")),
            "",
        ]
    )
    for work, title in (("event", "A move reaches its table then"), ("reward", "A match's reward arrives")):
        rows.append([f"{title}, p99", figures.p99("small", work), "", "", figures.p99("embedded", work)])
    for role in ROLES:
        small, embedded = (f"{max(figures.megabytes[site, role]):.0f} MB" for site in ("small", "embedded"))
        rows.append([f"Largest process: {role}", small, "", "", embedded])
    head = [
        "| Work | PostgreSQL and Redis | Ratio (range) | Target | Embedded default |",
        "|---|---|---|---|---|",
    ]
    return "\n".join([*head, *(f"| {' | '.join(row)} |" for row in rows)])
