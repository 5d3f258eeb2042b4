import pytest

from collecting.jobs import leases
from collecting.jobs.models import Job
from collecting.jobs.tasks import run_job


@pytest.fixture
def work():
    """work(): does here what the worker would."""

    def run_all():
        for job in leases.due(Job.objects.all()):
            run_job(str(job.pk))

    return run_all
