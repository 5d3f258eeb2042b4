import pytest

from collecting.jobs import running
from collecting.jobs.tasks import run_job


@pytest.fixture
def work():
    """work(): does here what the worker would."""

    def run_all():
        for job in running.due_jobs():
            run_job(str(job.pk))

    return run_all
