"""A job that the worker has answered."""

from collecting.jobs import files
from collecting.jobs.pages import Page
from collecting.models import Job
from tests.support.neighbours.features import PRIVATE

IDS = {"jobs/job": "worker_job"}
DESIGN_MODELS = ["Job"]


def add_things(things):
    page = Page("Editing", f"{PRIVATE} job", "/admin/")._asdict()
    job = Job.objects.create(by=things.game.owner, game=things.game, page=page, answer_status=200)
    files.keep(job.pk, files.ANSWER, f'{{"note": "{PRIVATE} job"}}'.encode())
    things.worker_job = job.pk
