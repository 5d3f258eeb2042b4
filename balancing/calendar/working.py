"""Answers one calendar forecast. The worker calls it."""

from collections.abc import Callable

from balancing.calendar.changes import as_if_saved
from balancing.calendar.player import Habit
from balancing.calendar.reading import read_world
from balancing.calendar.running import follow_players
from balancing.calendar.summary import CalendarResult
from balancing.models import CalendarForecast
from collecting.models.visibility import previewing
from collecting.sets.releasing import catch_up


@previewing()
def answer(forecast: CalendarForecast, progress: Callable[[float], object]) -> CalendarResult:
    """Follow the players through the game as it is saved and, if there is a change, through that too."""
    game, span = catch_up(forecast.game), (forecast.starts_on, forecast.days, forecast.against)
    worlds = [read_world(game, *span)]
    if forecast.change:
        with as_if_saved(game, forecast.change) as changed:
            worlds.append(read_world(changed, *span))
    habits = {name: Habit(**forecast.habits[name]) for name in forecast.HABITS}
    saved, *others = follow_players(worlds, habits, forecast.win_rate / 100, progress)
    return {"saved": saved, "changed": others[0] if others else None}
