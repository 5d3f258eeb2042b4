from datetime import date

from balancing.models import CalendarForecast

IDS = dict.fromkeys(("calendar-forecasts/pk", "calendar-forecast/pk"), "calendar_forecast")
BODIES = {("post", "calendar-forecasts/"): {"days": 1}}
DESIGN_MODELS = ["CalendarForecast"]


def add_things(things):
    # A finished one, since an owner may have only two under way.
    forecast = CalendarForecast.objects.create(game=things.game, starts_on=date(2031, 3, 3), status="failed")
    things.calendar_forecast = forecast.pk
