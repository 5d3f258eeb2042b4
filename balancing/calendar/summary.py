"""Adds up the simulated players' lives as plain JSON."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from math import ceil
from statistics import fmean, median_high
from typing import TypedDict

import numpy as np

from balancing.calendar.account import Account
from balancing.calendar.player import Habit
from balancing.calendar.world import World


@dataclass
class Life:
    """What became of one simulated player."""

    account: Account
    held: list[int] = field(default_factory=list)  # different cards at the end of each day
    held_of: Counter[str] = field(default_factory=Counter)  # by set, at the very end
    completed: dict[str, int] = field(default_factory=dict)  # the day's number, from 1, by set


class SetOutlook(TypedDict):
    """The days that a set takes from its release. None if that many players lack it at the end."""

    name: str
    cards: int
    released_on: str | None  # None if it is out on the first day
    median_days: int | None
    p90_days: int | None
    owned: int  # by the median player at the end


class Source(TypedDict):
    """What one reason of the ledger brings and takes over all the days, for the mean player."""

    reason: str
    earned: dict[str, float]  # by currency code
    spent: dict[str, float]
    packs: float
    new_cards: float


class Bought(TypedDict):
    kind: str  # "pack", "box" or "offer"
    slug: str
    name: str
    times: float


class Curves(TypedDict):
    """For each day, the share of the cards then out that an unlucky, a median and a lucky player hold."""

    p10: list[float]
    median: list[float]
    p90: list[float]


class HabitOutlook(TypedDict):
    habit: str
    days_a_week: int
    matches_a_day: int
    sets: list[SetOutlook]
    completion: Curves
    sources: list[Source]
    bought: list[Bought]
    packs_opened: float
    unspent: dict[str, float]


class Outlook(TypedDict):
    players: int  # simulated, of each habit
    currencies: dict[str, str]  # names by code
    habits: list[HabitOutlook]


class CalendarResult(TypedDict):
    saved: Outlook
    changed: Outlook | None


def summarise(world: World, habits: Mapping[str, Habit], lives: Mapping[str, Sequence[Life]]) -> Outlook:
    return {
        "players": min(map(len, lives.values())),
        "currencies": dict(world.currencies),
        "habits": [_habit(world, name, habit, lives[name]) for name, habit in habits.items()],
    }


def _habit(world: World, name: str, habit: Habit, lives: Sequence[Life]) -> HabitOutlook:
    accounts = [life.account for life in lives]
    out = [sum(map(len, day.era.sets.values())) or 1 for day in world.days]
    shares = np.array([life.held for life in lives]) / out
    low, middle, high = np.percentile(shares, [10, 50, 90], axis=0).round(4).tolist()
    wares = {(ware.kind, ware.slug): ware.name for day in world.days for ware in day.wares}
    bought = [
        Bought(kind=kind, slug=slug, name=title, times=fmean(each.bought[kind, slug] for each in accounts))
        for (kind, slug), title in wares.items()
    ]
    return {
        "habit": name,
        "days_a_week": habit.days_a_week,
        "matches_a_day": habit.matches_a_day,
        "sets": sorted(
            (_set(world, each, lives) for each in world.days[-1].era.sets),
            key=lambda each: each["released_on"] or "",
        ),
        "completion": {"p10": low, "median": middle, "p90": high},
        "sources": _sources(accounts),
        "bought": sorted((each for each in bought if each["times"]), key=lambda each: -each["times"]),
        "packs_opened": fmean(each.opened for each in accounts),
        "unspent": _means(each.balances for each in accounts),
    }


def _set(world: World, name: str, lives: Sequence[Life]) -> SetOutlook:
    waited = next(n for n, day in enumerate(world.days) if name in day.era.sets)
    days = sorted(life.completed[name] - waited for life in lives if name in life.completed)
    cards = len(world.days[-1].era.sets[name])

    def enough_for(share: float) -> int | None:
        rank = ceil(share * len(lives)) - 1
        return days[rank] if rank < len(days) else None

    return {
        "name": name,
        "cards": cards,
        "released_on": world.days[waited].date.isoformat() if waited else None,
        "median_days": enough_for(0.5),
        "p90_days": enough_for(0.9),
        "owned": median_high([life.held_of[name] for life in lives]),
    }


def _sources(accounts: Sequence[Account]) -> list[Source]:
    reasons = dict.fromkeys(
        reason
        for each in accounts
        for reason in (*each.earned, *+each.packs_from, *each.cards_from, *each.spent)
    )
    return [
        {
            "reason": reason,
            "earned": _means(each.earned.get(reason, Counter()) for each in accounts),
            "spent": _means(each.spent.get(reason, Counter()) for each in accounts),
            "packs": fmean(each.packs_from[reason] for each in accounts),
            "new_cards": fmean(each.cards_from[reason] for each in accounts),
        }
        for reason in reasons
    ]


def _means(amounts: Iterable[Counter[str]]) -> dict[str, float]:
    listed = list(amounts)
    return {code: total / len(listed) for code, total in sum(listed, Counter[str]()).items()}
