"""Has the worker answer forecasts."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any

from celery import shared_task
from django.db.models import QuerySet
from django.utils import timezone

from balancing.calendar.working import answer
from balancing.forecast.economy import Economy
from balancing.forecast.running import run_forecast
from balancing.models import CalendarForecast, Forecast
from collecting.models import StoredRecipe
from guards.background import enqueue, long_task, schedule
from guards.refusals import Refusal

SWEEP_SECONDS = 15
PRESUMED_DEAD = timedelta(minutes=2)
GIVEN_UP = timedelta(minutes=10)
PROGRESS_STEP = 5

Status = Forecast.Status
Report = Callable[[float], object]


@long_task
def work_out_forecast(forecast_id: int) -> None:
    def simulate(forecast: Forecast, report: Report) -> object:
        return run_forecast(StoredRecipe.load(forecast.recipe_digest), Economy(**forecast.economy), report)

    _work_out(Forecast.objects.filter(pk=forecast_id), simulate)


@long_task
def work_out_calendar_forecast(forecast_id: int) -> None:
    row = CalendarForecast.objects.filter(pk=forecast_id)

    def simulate(forecast: CalendarForecast, report: Report) -> object:
        try:
            return answer(forecast, report)
        except Refusal as refusal:
            row.update(problem=refusal.detail)
            return None

    _work_out(row, simulate)


def _work_out(row: QuerySet[Any], simulate: Callable[[Any, Report], object]) -> None:
    """Claim a waiting forecast, and store its progress and its result. Without a result it has failed."""
    forecast = row.first()
    if not forecast or not row.filter(status=Status.WAITING).update(
        status=Status.RUNNING, started_at=timezone.now()
    ):
        return

    def report(share: float) -> None:
        if 100 * share >= forecast.progress + PROGRESS_STEP:
            forecast.progress = int(100 * share)
            row.update(progress=forecast.progress)

    try:
        result = simulate(forecast, report)
    except Exception:
        row.update(status=Status.FAILED)
        raise
    row.update(status=Status.DONE if result else Status.FAILED, progress=100, result=result)


@shared_task
def resume_forecasts() -> None:
    """Queue again the forecasts whose task the broker lost, or whose worker died."""
    _resume(Forecast.objects.all(), work_out_forecast)
    _resume(CalendarForecast.objects.all(), work_out_calendar_forecast)


def _resume(forecasts: QuerySet[Any], task: Any) -> None:
    now, unfinished = timezone.now(), forecasts.filter(status__in=Forecast.UNFINISHED)
    if not unfinished.exists():
        return
    dead = unfinished.filter(status=Status.RUNNING, started_at__lt=now - PRESUMED_DEAD)
    dead.filter(created_at__lt=now - GIVEN_UP).update(status=Status.FAILED)
    dead.update(status=Status.WAITING, progress=0)
    for forecast_id in unfinished.filter(status=Status.WAITING).values_list("id", flat=True):
        enqueue(task, forecast_id)


schedule(resume_forecasts, SWEEP_SECONDS)
