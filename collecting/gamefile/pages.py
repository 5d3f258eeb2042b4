"""The admin's pages for uploading a game, downloading its archive, and undoing a change."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods

from collecting.admin.pages import creator_page, designer_page, render_admin, user_of
from collecting.editing.games import require_may_create_games
from collecting.gamefile import large_uploads, pieces
from collecting.gamefile.archive import stream_archive
from collecting.gamefile.history import Kept
from collecting.gamefile.steps import Finished, consent_of, shown_diff, step
from collecting.gamefile.undoing import undo
from collecting.importing.attempts import attempt_game_file
from collecting.members.roles import own_games
from collecting.models import ChangeDiff, Game
from collecting.models.games import Role
from guards.refusals import Refusal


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
    if request.method == "POST":
        try:
            result = undo(stored.change, user_of(request), consent=consent_of(request.POST))
        except Refusal as refusal:
            context["problem"] = refusal.detail
        else:
            messages.success(request, _("Undone: %s") % stored.change.summary)
            for warning in result.warnings[:10]:
                messages.warning(request, warning)
            return redirect("game-admin:changes", game.slug)
    if "undo" in request.GET and not stored.undone:
        try:
            preview = undo(stored.change, user_of(request), dry_run=True)
        except Refusal as refusal:
            context["problem"] = refusal.detail
        else:
            context |= {"preview": preview} | shown_diff(request.POST, preview.diff, preview.revision)
            return render_admin(request, "importing/change.html", _("Undo this change?"), context)
    context |= shown_diff(request.POST, Kept.of(stored).diff)
    return render_admin(request, "importing/change.html", _("What changed"), context)
