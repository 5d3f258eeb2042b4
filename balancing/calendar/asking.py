"""Takes a creator's question about the calendar and queues it for the worker."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from balancing.calendar.changes import changed_file, read_change
from balancing.forecast.asking import MOST_KEPT, require_free_worker
from balancing.models import CalendarForecast
from balancing.tasks import work_out_calendar_forecast
from collecting.days import date_at
from guards.background import enqueue
from guards.refusals import Invalid
from guards.transactions import action

MOST_DAYS_AHEAD = 3650


def ask_about_calendar(forecast: CalendarForecast) -> CalendarForecast:
    """Check, save and queue a new forecast, which has its game and the fields of its QUESTION."""
    game = forecast.game
    today = date_at(game, timezone.now())
    forecast.starts_on = forecast.starts_on or today
    if not today <= forecast.starts_on <= today + timedelta(MOST_DAYS_AHEAD):
        raise Invalid(_("The first day must be today, or within the next ten years."), "starts_on")
    require_free_worker(game)
    try:
        if read_change(forecast.change):
            changed_file(game, forecast.change)
        else:
            forecast.change = ""
    except Invalid as refusal:
        raise Invalid(refusal.detail, "change") from refusal
    with action():
        forecast.revision = game.revision
        forecast.save()
        kept = game.calendar_forecasts
        kept.filter(pk__in=kept.order_by("-id").values("id")[MOST_KEPT:]).delete()
        enqueue(work_out_calendar_forecast, forecast.pk)
    return forecast
