"""Days and weeks as a game counts them: calendar dates in its time zone, with weeks from Monday."""

from datetime import UTC, date, datetime, time, timedelta

from collecting.models import Game


def date_at(game: Game, moment: datetime) -> date:
    return moment.astimezone(game.zone).date()


def start_of(game: Game, day: date) -> datetime:
    """Return the moment at which a date begins. Where midnight comes twice, that is the first."""
    return datetime.combine(day, time.min, game.zone).astimezone(UTC)


def first_day(period: str, day: date) -> date:
    """Return the date that begins the "day" or the "week" which holds this one."""
    return day - timedelta(day.weekday()) if period == "week" else day


def span(game: Game, period: str, moment: datetime) -> tuple[datetime, datetime]:
    """Return the start of the day or week that holds this moment, and the start of the next."""
    first = first_day(period, date_at(game, moment))
    return start_of(game, first), start_of(game, first + timedelta(7 if period == "week" else 1))
