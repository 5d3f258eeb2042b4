"""What the admin's import and undo pages share: the preview, its ticks, and the last step."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from collecting.admin.pages import render_admin
from collecting.gamefile.diff import Diff
from collecting.gamefile.history import Consent
from collecting.models import Game

LINES_SHOWN = 500  # under each heading


def from_script(request: HttpRequest) -> bool:
    return request.headers.get("X-Requested-With") == "fetch"


def consent_of(request: HttpRequest) -> Consent:
    return Consent(request.POST.get("revision", ""), request.POST.getlist("accept"))


def shown_diff(request: HttpRequest, diff: Diff, revision: str = "") -> dict[str, Any]:
    """Return the context of diff.html and ticks.html. Ticks last only as long as the same diff."""
    groups = []
    for heading, lines in diff.groups():
        shown = sorted(lines, key=lambda line: -line.players)[:LINES_SHOWN]
        groups.append(
            {"heading": heading, "count": len(lines), "lines": shown, "more": len(lines) - len(shown)}
        )
    same = "confirm" in request.POST and request.POST.get("revision") == revision
    ticked = request.POST.getlist("accept") if same else []
    return {"diff": diff, "groups": groups, "revision": revision, "ticked": ticked}


def step(request: HttpRequest, page: str, title: object, context: dict[str, Any]) -> HttpResponse:
    """Render a page, or for its script only the preview."""
    if from_script(request):
        return render(request, f"importing/{page}_preview.html", context)
    return render_admin(request, f"importing/{page}.html", title, context)


def finished(request: HttpRequest, game: Game, summary: str, change: int | None = None) -> HttpResponse:
    messages.success(request, summary)
    if change:
        messages.info(request, _("You can undo this from the change log."))
    url = reverse("game-admin", args=[game.slug])
    return JsonResponse({"next": url}) if from_script(request) else redirect(url)
