from datetime import timedelta

from celery import shared_task
from django.utils import timezone

from balancing.forecast.economy import Economy
from balancing.forecast.running import run_forecast
from balancing.models import Forecast
from collecting.models import StoredRecipe
from guards.background import enqueue, long_task, schedule

SWEEP_SECONDS = 15
PRESUMED_DEAD = timedelta(minutes=2)
GIVEN_UP = timedelta(minutes=10)
PROGRESS_STEP = 5

Status = Forecast.Status


@long_task
def work_out_forecast(forecast_id: int) -> None:
    row = Forecast.objects.filter(pk=forecast_id)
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
        result = run_forecast(StoredRecipe.load(forecast.recipe_digest), Economy(**forecast.economy), report)
    except Exception:
        row.update(status=Status.FAILED)
        raise
    row.update(status=Status.DONE, progress=100, result=result)


@shared_task
def resume_forecasts() -> None:
    """Queue again the forecasts whose task the broker lost, or whose worker died."""
    now, unfinished = timezone.now(), Forecast.objects.filter(status__in=Forecast.UNFINISHED)
    if not unfinished.exists():
        return
    dead = unfinished.filter(status=Status.RUNNING, started_at__lt=now - PRESUMED_DEAD)
    dead.filter(created_at__lt=now - GIVEN_UP).update(status=Status.FAILED)
    dead.update(status=Status.WAITING, progress=0)
    for forecast_id in unfinished.filter(status=Status.WAITING).values_list("id", flat=True):
        enqueue(work_out_forecast, forecast_id)


schedule(resume_forecasts, SWEEP_SECONDS)
