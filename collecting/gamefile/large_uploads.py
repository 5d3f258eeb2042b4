"""Takes a large file in pieces for an import page, hands it to the worker, and reports its progress."""

from typing import Any

from django import forms
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from collecting.admin.pages import user_of
from collecting.gamefile import jobs, pieces
from collecting.gamefile.steps import Finished, from_script
from collecting.importing.tasks import run_import
from collecting.models import Game
from collecting.models.imports import ImportJob
from guards.background import enqueue
from guards.refusals import Invalid, Refusal

LARGE_BYTES = 256 * 1024


class LargeUploadForm(forms.Form):
    """One piece of an upload, or else the whole of it, named by its id and its size."""

    upload = forms.RegexField(r"^[0-9a-f]{32}$")
    file = forms.FileField(required=False, allow_empty_file=True)
    piece = forms.IntegerField(required=False)
    size = forms.IntegerField(required=False, min_value=0, max_value=pieces.MOST_BYTES)
    file_name = forms.CharField(required=False, max_length=255)


def page_context(request: HttpRequest, game: Game | None) -> dict[str, Any]:
    """Tell the page's script what counts as large, and which upload to follow after a reload."""
    saving = _jobs(request, game).filter(ImportJob.UNFINISHED, saves=True)
    return {
        "piece_bytes": pieces.PIECE_BYTES,
        "large_bytes": LARGE_BYTES,
        "job": _asked_for(request, game) or saving.first(),
    }


def answer(request: HttpRequest, game: Game | None) -> HttpResponse | None:
    """Answer a request that is about a large upload, and return None for any other."""
    try:
        if request.POST.get("upload"):
            return _receive(request, game)
        if from_script(request) and request.method == "GET" and "upload" in request.GET:
            return _progress(request, _asked_for(request, game))
    except Refusal as refusal:
        return _problem(request, refusal.detail, refusal.status)
    return None


def _jobs(request: HttpRequest, game: Game | None) -> QuerySet[ImportJob]:
    return ImportJob.objects.filter(by=user_of(request), game=game)


def _asked_for(request: HttpRequest, game: Game | None) -> ImportJob | None:
    form = LargeUploadForm(request.GET)
    return (
        _jobs(request, game).filter(upload=form.cleaned_data["upload"]).first() if form.is_valid() else None
    )


def _receive(request: HttpRequest, game: Game | None) -> HttpResponse:
    form, user = LargeUploadForm(request.POST, request.FILES), user_of(request)
    if not form.is_valid():
        raise Invalid(_("Part of the file is missing. Choose it again."))
    given = form.cleaned_data
    if given["piece"] is not None and given["file"] is not None:
        jobs.require_none_saving(user)
        pieces.keep_piece(user, given["upload"], given["piece"], given["file"])
        return HttpResponse(status=204)
    job = jobs.start(
        user,
        game,
        upload=given["upload"],
        size=given["size"] or 0,
        file_name=given["file_name"],
        fields={name: values for name, values in request.POST.lists() if name != "csrfmiddlewaretoken"},
        saves="confirm" in request.POST,
    )
    enqueue(run_import, str(job.pk))
    return _progress(request, job)


def _progress(request: HttpRequest, job: ImportJob | None) -> HttpResponse:
    if job is None:
        raise Invalid(_("That file is no longer here. Choose it again."))
    if (outcome := job.outcome) is None:
        stage = job.stage or (_("Reading the file") if job.tries else _("Waiting for its turn"))
        return JsonResponse({"stage": stage, "percent": job.percent, "saves": job.saves}, status=202)
    if "next" in outcome:
        return Finished(**outcome).answer(request)
    return HttpResponse(outcome["html"]) if "html" in outcome else _problem(request, outcome["problem"])


def _problem(request: HttpRequest, detail: str, status: int = 200) -> HttpResponse:
    return render(request, "importing/game_preview.html", {"problem": detail}, status=status)
