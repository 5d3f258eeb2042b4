"""Turns the runs' figures into the table of docs/performance.md."""

from collections import defaultdict
from dataclasses import dataclass, field
from statistics import median

WORKS = {"visit": "Visits", "open": "One pack a request", "hundred": "100 packs a request"}
OF_THE_RELEASE = {"visit": 2, "open": 0.55, "hundred": 0.9}
OWN_PAGES = {"packs": "Packs page", "collection": "Binder", "history": "History"}
SHARED_PAGES = {"trades": "Trade board", "desk": "The desk's players", "leaderboard": "Leaderboard"}
FELT = {  # each one's title, format and most
    "event": ("A move reaches its table beside those streams, p99, ms", ".0f", None),
    "paint": ("Slow phone: largest paint, ms", ",.0f", 2500),
    "shift": ("Slow phone: layout shift", ".3f", 0),
    "first_card": ("Slow phone: first card after the answer, ms", ".0f", 300),
    "reward": ("A reward beside busy workers, p99, ms", ".0f", 1000),
}
ROLES = ("web", "worker", "long worker", "schedule")
Key = tuple[str, str]  # a site, and a kind of work


@dataclass
class Figures:
    values: dict[Key, list[float]] = field(default_factory=lambda: defaultdict(list))  # one for each run
    refused: int = 0

    def rate(self, site: str, work: str) -> str:
        return f"{median(rates):,.0f}/s" if (rates := self.values[site, work]) else ""

    def ratio(self, of: Key, to: Key, least: float | None = None, most: float | None = None) -> list[str]:
        """Return the cells for a ratio and its target. Taken within each run, a slow minute hits both."""
        ratios = [a / b for a, b in zip(self.values[of], self.values[to], strict=True)]
        return [_spread(ratios, ".2f"), _verdict(median(ratios), least, most)]


def _spread(values: list[float], form: str) -> str:
    return f"{median(values):{form}} ({min(values):{form}} to {max(values):{form}})" if values else ""


def _verdict(value: float, least: float | None, most: float | None) -> str:
    if least is not None:
        return f"≥ {least:,g}: {'met' if value >= least else '**missed**'}"
    return "" if most is None else f"≤ {most:,g}: {'met' if value <= most else '**missed**'}"


def table(figures: Figures) -> str:
    rate, ratio, values = figures.rate, figures.ratio, figures.values
    rows = []
    for work, title in WORKS.items():
        cells = ratio(("small", work), ("release", work), least=OF_THE_RELEASE[work])
        title += f" ÷ release 0.1.0 ({rate('release', work)})"
        rows.append([title, rate("small", work), *cells, rate("embedded", work)])
    for work in ("open", "hundred"):
        title = f"{WORKS[work]} ÷ the floor ({rate('floor', 'open')})"
        rows.append([title, "", *ratio(("small", work), ("floor", "open")), ""])
    for page, title in OWN_PAGES.items():
        cells = ratio(("small", "open"), ("small", page), most=2)
        rows.append([f"{title}, in one-pack openings", rate("small", page), *cells, ""])
    for work, title in (WORKS | OWN_PAGES | SHARED_PAGES).items():
        cells = ratio(("small", work), ("large", work), most=1.25)
        rows.append([f"Ten times the data, time taken: {title}", rate("large", work), *cells, ""])
    cells = ratio(("small", "streams"), ("small", "open"))
    rows.append(["One pack with 1,000 streams ÷ without", rate("small", "streams"), *cells, ""])
    for work, (title, form, most) in FELT.items():
        small, embedded = values["small", work], values["embedded", work]
        worse = max(median(each) for each in (small, embedded) if each)
        rows.append([title, _spread(small, form), "", _verdict(worse, None, most), _spread(embedded, form)])
    for role in ROLES:
        sizes = [f"{max(values[site, role]):.0f} MB" for site in ("small", "embedded")]
        rows.append([f"Largest process: {role}", sizes[0], "", "", sizes[1]])
    head = ["| Work | PostgreSQL and Redis | Ratio | Target | Embedded default |", "|---|---|---|---|---|"]
    return "\n".join([*head, *(f"| {' | '.join(row)} |" for row in rows)])
