"""The admin's pages for uploading a game, downloading its archive, and undoing a change."""

from contextlib import suppress
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods

from collecting.admin.pages import creator_page, designer_page, render_admin, user_of
from collecting.editing.games import require_may_create_games
from collecting.gamefile import large_uploads, pieces
from collecting.gamefile.archive import stream_archive
from collecting.gamefile.diff import Diff
from collecting.gamefile.history import Kept
from collecting.gamefile.steps import Finished, consent_of, shown_diff, step
from collecting.gamefile.undoing import Undone, undo
from collecting.importing.attempts import attempt_game_file
from collecting.jobs.pages import WARNINGS_SHOWN, Page, answer_of, hand_over, is_large
from collecting.jobs.starting import Body, own_job
from collecting.members.roles import own_games
from collecting.models import Change, ChangeDiff, Game
from collecting.models.games import Role
from guards.refusals import NotFound, Refusal


class JobForm(forms.Form):
    job = forms.UUIDField()


class GameFileForm(forms.Form):
    file = forms.FileField(required=False, allow_empty_file=True)
    replace = forms.BooleanField(required=False)


def archive_response(game: Game) -> StreamingHttpResponse:
    headers = {"Content-Disposition": f'attachment; filename="{game.slug}.zip"'}
    return StreamingHttpResponse(stream_archive(game), "application/zip", headers=headers)


@designer_page
def download_archive(request: HttpRequest, game: Game) -> StreamingHttpResponse:
    return archive_response(game)


@creator_page
@require_http_methods(["GET", "HEAD", "POST"])
def upload(request: HttpRequest) -> HttpResponse:
    """Preview a game file or an archive, and import it once that is confirmed."""
    user = user_of(request)
    if request.POST.get("upload") and not own_games(user, Role.DESIGNER).exists():
        require_may_create_games(user)
    if response := large_uploads.answer(request, None):
        return response
    context = {"most_bytes": pieces.MOST_BYTES, **large_uploads.page_context(request, None)}
    form = GameFileForm(request.POST, request.FILES)
    if request.method == "POST" and form.is_valid():
        result = attempt_game_file(user, request.POST, form.cleaned_data["file"])
        if isinstance(result, Finished):
            return result.answer(request)
        context |= result
    return step(request, "game", _("Upload a game file"), context)


@designer_page
@require_http_methods(["GET", "HEAD", "POST"])
def change(request: HttpRequest, game: Game, change: int) -> HttpResponse:
    """Show what an import or a bulk edit changed; with ?undo, what undoing it would. A POST undoes it."""
    stored = get_object_or_404(ChangeDiff, change__id=change, change__in=game.changes_seen_by(request.user))
    context: dict[str, Any] = {"change": stored.change, "undone": stored.undone}
    try:
        if request.method == "POST":
            return _undo(request, stored.change)
    except Refusal as refusal:
        context["problem"] = refusal.detail
    try:
        if "undo" in request.GET and not stored.undone:
            return _preview_undo(request, stored.change, context)
    except Refusal as refusal:
        context["problem"] = refusal.detail
    context |= shown_diff(request.POST, Kept.of(stored).diff)
    return render_admin(request, "importing/change.html", _("What changed"), context)


def _undo(request: HttpRequest, change: Change) -> HttpResponse:
    consent, log = consent_of(request.POST), reverse("game-admin:changes", args=[change.game.slug])
    done = _("Undone: %s") % change.summary
    if is_large(change.game):
        body = Body.of_json({"revision": consent.revision, "accept": consent.accepted})
        page = Page(str(_("Undoing the change")), done, log, f"{request.path}?undo")
        return redirect(hand_over(request, change.game, _undo_route(change), body, page))
    result = undo(change, user_of(request), consent=consent)
    messages.success(request, done)
    for warning in result.warnings[:WARNINGS_SHOWN]:
        messages.warning(request, warning)
    return redirect(log)


def _preview_undo(request: HttpRequest, change: Change, context: dict[str, Any]) -> HttpResponse:
    title, preview = str(_("Undo this change?")), _workers_preview(request, change)
    if not preview and is_large(change.game):
        body, page = Body.of_json({"dry_run": True}), Page(title, "", f"{request.path}?undo", request.path)
        return redirect(hand_over(request, change.game, _undo_route(change), body, page))
    preview = preview or undo(change, user_of(request), dry_run=True)
    shown = {"preview": preview} | shown_diff(request.POST, preview.diff, preview.revision)
    return render_admin(request, "importing/change.html", title, context | shown)


def _undo_route(change: Change) -> str:
    return f"changes/{change.pk}/undo/"


def _workers_preview(request: HttpRequest, change: Change) -> Undone | None:
    """Return the preview of this undo that the job in the address made, if it is still there."""
    form = JobForm(request.GET)
    with suppress(NotFound):
        job = own_job(user_of(request), form.cleaned_data["job"]) if form.is_valid() else None
        if job and job.status == "done" and job.path.endswith(f"/{_undo_route(change)}"):
            answer = answer_of(job)
            diff = Diff.from_json(answer["diff"])
            return Undone(True, diff, answer["revision"], None, answer["warnings"])
    return None
