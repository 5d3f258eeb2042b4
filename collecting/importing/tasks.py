"""Runs the admin's previews and imports of large files."""

from dataclasses import asdict

from celery import shared_task
from django.core.files import File
from django.http import QueryDict
from django.template.loader import render_to_string

from collecting.gamefile import jobs, pieces
from collecting.gamefile.steps import Finished
from collecting.importing.attempts import attempt_cards, attempt_game_file
from collecting.jobs import leases
from collecting.models import Role
from collecting.models.imports import ImportJob
from collecting.models.visibility import previewing
from collecting.suspensions import refuse_suspended_member
from guards.background import long_task, schedule
from guards.refusals import Forbidden


@long_task
def run_import(job_id: str) -> None:
    jobs.run(job_id, _attempt)


@previewing()
def _attempt(job: ImportJob) -> jobs.Outcome:
    """Do what the page does with a small file, if its creator still may."""
    game, fields = job.game, QueryDict(mutable=True)
    if not job.by.is_active or (game and (game.retired or not game.allows(job.by, Role.DESIGNER))):
        raise Forbidden
    for name, values in job.fields.items():
        fields.setlist(name, values)
    with pieces.joined(job.by, job.upload, job.size) as whole:
        if game:
            refuse_suspended_member(game, job.by)
            page, result = "cards", attempt_cards(job.by, game, fields, File(whole, "upload"))
        else:
            page, result = "game", attempt_game_file(job.by, fields, whole)
    if isinstance(result, Finished):
        return asdict(result)
    return {"html": render_to_string(f"importing/{page}_preview.html", {"request": None, **result})}


@shared_task
def sweep_imports() -> None:
    leases.sweep(ImportJob.objects.all(), run_import)


schedule(sweep_imports, 30)
