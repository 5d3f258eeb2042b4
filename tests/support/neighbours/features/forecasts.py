from balancing.calendar.asking import ask_about_calendar
from balancing.models import CalendarForecast

IDS = dict.fromkeys(("calendar-forecasts/pk", "calendar-forecast/pk"), "calendar_forecast")
BODIES = {("post", "calendar-forecasts/"): {"days": 1}}
DESIGN_MODELS = ["CalendarForecast"]


def add_things(things):
    things.calendar_forecast = ask_about_calendar(CalendarForecast(game=things.game, days=1)).pk
    CalendarForecast.objects.update(status="failed")  # so that the worker is free for the walk's own
