"""Sends simulated players of each habit through one world, or through two side by side."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from time import monotonic

from django.utils.translation import gettext as _

from balancing.calendar.account import Account
from balancing.calendar.player import Habit, Player
from balancing.calendar.summary import Life, Outlook, summarise
from balancing.calendar.world import World
from guards.refusals import TooLarge

SECONDS = 10
MOST_SECONDS = 60  # for the first player of each habit
MOST_PLAYERS = 100  # of each habit


def follow_players(
    worlds: Sequence[World],
    habits: Mapping[str, Habit],
    win_rate: float,
    progress: Callable[[float], object] = lambda share: None,
    players: int = MOST_PLAYERS,
    seconds: float = SECONDS,
) -> list[Outlook]:
    """Simulate as many of `players` as fit into `seconds`. Player n has the same luck every time."""
    started = monotonic()

    def pause() -> None:
        if monotonic() - started > MOST_SECONDS:
            raise TooLarge(_("These players open too many packs to follow. Ask for fewer days or matches."))

    lives: list[dict[str, list[Life]]] = [{name: [] for name in habits} for _world in worlds]
    number, done = 0, 0.0
    while done < 1:
        for world, by_habit in zip(worlds, lives, strict=True):
            for name, habit in habits.items():
                player = Player(Account(world, f"{name} {number}"), habit, win_rate, pause)
                by_habit[name].append(live_through(player))
        number += 1
        elapsed = monotonic() - started
        done = min(1, max(number / players, (elapsed + elapsed / number) / seconds))
        progress(done)
    return [summarise(world, habits, by_habit) for world, by_habit in zip(worlds, lives, strict=True)]


def live_through(player: Player) -> Life:
    """Have a player live every day, and note how their collection grows."""
    account, world = player.account, player.world
    held: Counter[str] = Counter()
    life, noted = Life(account), 0
    for number, day in enumerate(world.days, 1):
        player.live(day)
        for code in account.found[noted:]:
            name = world.cards[code].set
            held[name] += code in day.era.sets.get(name, ())
        noted = len(account.found)
        life.held.append(held.total())
        for name, codes in day.era.sets.items():
            if held[name] == len(codes):
                life.completed.setdefault(name, number)
    life.held_of = held
    return life
