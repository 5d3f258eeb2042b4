"""The admin's pages for uploading a game, downloading its archive, and undoing a change."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods

from collecting.admin.pages import creator_page, designer_page, render_admin, user_of
from collecting.editing.games import require_may_create_games
from collecting.gamefile import pieces
from collecting.gamefile.archive import stream_archive
from collecting.gamefile.history import Consent, GameChanged, Kept, NotAccepted
from collecting.gamefile.importing import Imported, upload_game
from collecting.gamefile.steps import consent_of, finished, shown_diff, step
from collecting.gamefile.undoing import undo
from collecting.members.roles import own_games
from collecting.models import ChangeDiff, Game
from collecting.models.games import Role
from guards.refusals import Invalid, Refusal


class GameFileForm(forms.Form):
    file = forms.FileField(required=False, allow_empty_file=True)
    replace = forms.BooleanField(required=False)
    # A large file comes as pieces, and is then named by its upload's id and its size.
    upload = forms.CharField(required=False)
    piece = forms.IntegerField(required=False)
    size = forms.IntegerField(required=False)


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
    context: dict[str, Any] = {"most_bytes": pieces.MOST_BYTES, "piece_bytes": pieces.PIECE_BYTES}
    form, user = GameFileForm(request.POST, request.FILES), user_of(request)
    if request.method == "POST" and form.is_valid():
        given = form.cleaned_data
        if given["piece"] is not None and given["file"]:
            if not own_games(user, Role.DESIGNER).exists():
                require_may_create_games(user)
            pieces.keep_piece(user, given["upload"], given["piece"], given["file"])
            return HttpResponse(status=204)
        try:
            with _sent_file(request, given) as file:
                result, saved = _import_or_preview(request, file, given["replace"], context)
        except Refusal as refusal:
            context["problem"] = refusal.detail
        else:
            if saved:
                if given["upload"]:
                    pieces.drop_pieces(user)
                for warning in result.warnings[:10]:
                    messages.warning(request, warning)
                return finished(request, result.game, _("Loaded “%s”.") % result.game.name, result.change)
            context |= {"result": result} | shown_diff(request, result.diff, result.revision)
    return step(request, "game", _("Upload a game file"), context)


@contextmanager
def _sent_file(request: HttpRequest, given: dict[str, Any]) -> Iterator[IO[bytes]]:
    if given["upload"]:
        with pieces.joined(user_of(request), given["upload"], given["size"] or 0) as whole:
            yield whole
    elif given["file"] is not None:
        yield given["file"]
    else:
        raise Invalid(_("Choose the file."))


def _import_or_preview(
    request: HttpRequest, file: IO[bytes], replace: bool, context: dict[str, Any]
) -> tuple[Imported, bool]:
    """Return the import, and whether it was saved. An update needs `replace`, and every tick."""
    if "confirm" in request.POST or replace:
        consent = consent_of(request)
        try:
            return upload_game(
                file, user_of(request), False, Consent(consent.revision, consent.accepted, replace)
            ), True
        except (GameChanged, NotAccepted) as refusal:
            context["problem"] = refusal.detail
            file.seek(0)
    return upload_game(file, user_of(request), dry_run=True), False


@designer_page
@require_http_methods(["GET", "HEAD", "POST"])
def change(request: HttpRequest, game: Game, change: int) -> HttpResponse:
    """Show what an import or a bulk edit changed; with ?undo, what undoing it would. A POST undoes it."""
    stored = get_object_or_404(ChangeDiff, change__id=change, change__in=game.changes_seen_by(request.user))
    context: dict[str, Any] = {"change": stored.change, "undone": stored.undone}
    if request.method == "POST":
        try:
            result = undo(stored.change, user_of(request), consent=consent_of(request))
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
            context |= {"preview": preview} | shown_diff(request, preview.diff, preview.revision)
            return render_admin(request, "importing/change.html", _("Undo this change?"), context)
    context |= shown_diff(request, Kept.of(stored).diff)
    return render_admin(request, "importing/change.html", _("What changed"), context)
