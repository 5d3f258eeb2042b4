from celery import shared_task
from django.utils import timezone

from collecting.gamefile.pieces import KEPT_FOR
from collecting.jobs import running
from collecting.jobs.models import Job
from guards.background import enqueue, long_task, schedule


@long_task
def run_job(job_id: str) -> None:
    running.run(job_id)


@shared_task
def sweep_jobs() -> None:
    """Forget old jobs, and queue those whose task was lost or whose worker was killed."""
    Job.objects.filter(not_before__lt=timezone.now() - KEPT_FOR).delete()
    for job_id in running.due_jobs().values_list("pk", flat=True):
        enqueue(run_job, str(job_id))


schedule(sweep_jobs, 30)
