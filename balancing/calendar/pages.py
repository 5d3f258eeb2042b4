"""The admin's Calendar forecast page."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.utils.translation import gettext as _

from balancing.calendar.asking import ask_about_calendar
from balancing.calendar.forms import CalendarForecastForm
from balancing.calendar.tables import tables_of
from balancing.models import CalendarForecast
from collecting.admin.pages import designer_page, render_admin
from collecting.days import date_at
from collecting.models import Game
from guards.refusals import Refusal


@designer_page
def calendar_forecast(request: HttpRequest, game: Game, pk: int | None = None) -> HttpResponse:
    forecasts, today = game.calendar_forecasts.order_by("-id"), date_at(game, timezone.now())
    shown = forecasts.first() if pk is None else get_object_or_404(forecasts, pk=pk)
    initial: dict[str, Any] = (
        {name: getattr(shown, name) for name in (*shown.QUESTION, "habits")} if shown else {}
    )
    initial["starts_on"] = max(today, initial.get("starts_on", today))
    form = CalendarForecastForm(game, request.POST if request.method == "POST" else None, initial)
    if form.is_valid():
        try:
            return redirect(
                "balancing:one-calendar-forecast", game.slug, ask_about_calendar(form.instance).pk
            )
        except Refusal as refusal:
            form.add_error(None, refusal.detail)
    context = {
        "form": form,
        "forecast": shown,
        "habits": {name: str(label) for name, label in CalendarForecast.HABITS.items()},
        "tables": shown and shown.result and tables_of(shown.result),
        "earlier": forecasts.defer("result"),
    }
    status = 400 if form.errors else 200
    return render_admin(request, "balancing/calendar.html", _("Calendar forecast"), context, status)
