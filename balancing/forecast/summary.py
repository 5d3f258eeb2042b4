"""Sums up the simulated players' journeys as plain JSON."""

from collections.abc import Mapping, Sequence
from math import ceil
from typing import TypedDict

import numpy as np

from balancing.forecast.collector import WHOLE_SET, Journey, Scenario
from balancing.forecast.economy import Economy
from balancing.forecast.formula import mean_packs_to_collect

POINTS = 40


class Needs(TypedDict):
    """What a goal takes. All is None if that many players had not finished when they gave up."""

    packs: int | None
    currency: int | None
    matches: int | None
    days: int | None
    crafted: int | None


class Goal(TypedDict):
    rarity: str | None  # None for the whole set
    cards: int
    median: Needs
    p90: Needs
    mean_packs: float | None
    formula_packs: float | None  # the mean for one of each card, with no pity or crafting


class Progress(TypedDict):
    """Shares of the collection held by an unlucky, a median and a lucky player."""

    currency: int | None
    matches: int | None
    packs: int | None
    p10: float
    median: float
    p90: float


class Duplicates(TypedDict):
    packs: int
    share: float  # of the cards opened since the last point


class Result(TypedDict):
    players: int
    gave_up_after: int
    goals: list[Goal]
    completion: list[Progress]
    duplicates: list[Duplicates]
    duplicate_share: float | None


def summarise(
    journeys: Sequence[Journey],
    scenario: Scenario,
    economy: Economy,
    rates: Mapping[str, float],
    patience: int,
) -> Result:
    codes: dict[str, list[str]] = {WHOLE_SET: list(scenario.wanted)}
    codes |= {name: [] for name in economy.rarities}
    for code, card in scenario.wanted.items():
        codes.setdefault(card.rarity, []).append(code)
    dealt = sum(journey.dealt for journey in journeys)
    return {
        "players": len(journeys),
        "gave_up_after": patience,
        "goals": [
            _goal(name, [rates.get(c, 0) for c in each], journeys, economy)
            for name, each in codes.items()
            if each
        ],
        "completion": _completion(journeys, scenario, economy),
        "duplicates": _duplicates(journeys),
        "duplicate_share": 1 - sum(len(journey.gains) for journey in journeys) / dealt if dealt else None,
    }


def _goal(name: str, rates: Sequence[float], journeys: Sequence[Journey], economy: Economy) -> Goal:
    finishes = [journey.finishes[name] for journey in journeys if name in journey.finishes]

    def needs(share: float) -> Needs:
        rank = ceil(share * len(journeys)) - 1
        if rank >= len(finishes):
            return {"packs": None, "currency": None, "matches": None, "days": None, "crafted": None}
        packs, currency, crafted = (sorted(column)[rank] for column in zip(*finishes, strict=True))
        matches = None if economy.price is None else economy.matches_for(currency)
        return {
            "packs": packs,
            "currency": None if economy.price is None else currency,
            "matches": matches,
            "days": None if matches is None else ceil(matches / economy.matches_per_day),
            "crafted": crafted,
        }

    everyone = len(finishes) == len(journeys)
    return {
        "rarity": name or None,
        "cards": len(rates),
        "median": needs(0.5),
        "p90": needs(0.9),
        "mean_packs": sum(finish.packs for finish in finishes) / len(finishes) if everyone else None,
        "formula_packs": mean_packs_to_collect(rates) if min(rates) else None,
    }


def _marks(end: float) -> list[int]:
    """Choose where to measure a curve: closer together at the start, where it bends."""
    return sorted({ceil(end * (n / POINTS) ** 2) for n in range(POINTS + 1)})


def _completion(journeys: Sequence[Journey], scenario: Scenario, economy: Economy) -> list[Progress]:
    """Measure completion against currency spent, or against packs opened if they are free."""
    if economy.price:
        steps = [[*(spent for _, spent in each.gains), *each.crafts] for each in journeys]
        ends = [
            each.finishes[WHOLE_SET].currency if WHOLE_SET in each.finishes else each.spent
            for each in journeys
        ]
    else:
        steps = [
            [*(pack for pack, _ in each.gains), *[_last_pack(each)] * len(each.crafts)] for each in journeys
        ]
        ends = [_last_pack(each) for each in journeys]
    marks = _marks(sorted(ends)[ceil(0.9 * len(ends)) - 1])
    total = sum(card.copies for card in scenario.wanted.values())
    held = np.array([np.searchsorted(each, marks, side="right") for each in steps]) / total
    return [
        {
            "currency": mark if economy.price else None,
            "matches": economy.matches_for(mark) if economy.price else None,
            "packs": None if economy.price else mark,
            "p10": low,
            "median": middle,
            "p90": high,
        }
        for mark, low, middle, high in zip(
            marks, *np.percentile(held, [10, 50, 90], axis=0).tolist(), strict=True
        )
    ]


def _last_pack(journey: Journey) -> int:
    return journey.finishes[WHOLE_SET].packs if WHOLE_SET in journey.finishes else journey.packs


def _duplicates(journeys: Sequence[Journey]) -> list[Duplicates]:
    """Measure the share of spares among the players still opening packs, until half have stopped."""
    lasts = np.array([_last_pack(journey) for journey in journeys])
    if not lasts.any():
        return []
    size = sum(journey.dealt for journey in journeys) / lasts.sum()
    marks = _marks(float(np.median(lasts)))
    gains = np.sort([pack for journey in journeys for pack, _ in journey.gains])
    useful = np.diff(np.searchsorted(gains, marks, side="right"))
    opened = np.diff([np.minimum(lasts, mark).sum() for mark in marks]) * size
    shares = np.clip(1 - useful / opened, 0, 1).tolist()
    return [{"packs": mark, "share": share} for mark, share in zip(marks[1:], shares, strict=True)]
