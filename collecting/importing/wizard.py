"""The admin's import pages. The browser sends a small file with each step; a large one goes to the worker."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods

from cardfiles import limits
from collecting.admin.pages import designer_page, user_of
from collecting.gamefile import large_uploads
from collecting.gamefile.steps import Finished, step
from collecting.importing.art import MAX_ZIP_BYTES, import_art
from collecting.importing.attempts import ROWS_SHOWN, UploadForm, attempt_cards
from collecting.jobs.pages import Page, hand_over
from collecting.jobs.starting import Body
from collecting.models import Game
from guards.limits import MEGABYTE
from guards.refusals import Invalid, TooLarge

LARGE_ZIP_BYTES = 2 * MEGABYTE


@designer_page
@require_http_methods(["GET", "HEAD", "POST"])
def cards(request: HttpRequest, game: Game) -> HttpResponse:
    if response := large_uploads.answer(request, game):
        return response
    context = {"most_bytes": limits.FILE_BYTES, **large_uploads.page_context(request, game)}
    if request.method == "POST":
        result = attempt_cards(user_of(request), game, request.POST, request.FILES.get("file"))
        if isinstance(result, Finished):
            return result.answer(request)
        context |= result
    return step(request, "cards", _("Import cards"), context)


@designer_page
@require_http_methods(["GET", "HEAD", "POST"])
def art(request: HttpRequest, game: Game) -> HttpResponse:
    context: dict[str, Any] = {"most_bytes": MAX_ZIP_BYTES, "game": game}
    if request.method == "POST":
        try:
            data = UploadForm(request.POST, request.FILES).content(MAX_ZIP_BYTES)
            if "confirm" in request.POST and LARGE_ZIP_BYTES < len(data) <= MAX_ZIP_BYTES:
                return _hand_over_art(request, game, data)
            report = import_art(
                game, data, user_of(request), "confirm" not in request.POST, "whole" in request.POST
            )
        except (Invalid, TooLarge) as refusal:
            context["problem"] = refusal.detail
        else:
            if not report.dry_run:
                for skipped in report.skipped[:5]:
                    messages.warning(request, f"{skipped.file}: {skipped.reason}")
                return Finished.of(game, report.summary(), None).answer(request)
            has_chosen = request.POST.get("whole-for") == str(len(data))  # for this very file
            context |= {
                "report": report,
                "whole": "whole" in request.POST if has_chosen else report.card_shaped,
                "matched": report.matched[:ROWS_SHOWN],
                "skipped": report.skipped[:ROWS_SHOWN],
            }
    return step(request, "art", _("Import art"), context)


def _hand_over_art(request: HttpRequest, game: Game, data: bytes) -> HttpResponse:
    body = Body.of_form([("file", data), ("show_whole", str("whole" in request.POST))])
    overview = reverse("game-admin", args=[game.slug])
    page = Page(str(_("Importing the art")), str(_("The art is imported.")), overview, request.path)
    return Finished(hand_over(request, game, "imports/art/", body, page), []).answer(request)
