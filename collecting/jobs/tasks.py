from celery import shared_task

from collecting.jobs import leases, running
from collecting.jobs.models import Job
from guards.background import long_task, schedule


@long_task
def run_job(job_id: str) -> None:
    running.run(job_id)


@shared_task
def sweep_jobs() -> None:
    leases.sweep(Job.objects.all(), run_job)


schedule(sweep_jobs, 30)
