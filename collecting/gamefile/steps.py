"""What the admin's import and undo pages share: the preview, its ticks, and the last step."""

from dataclasses import dataclass
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.html import conditional_escape
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from collecting.admin.pages import render_admin
from collecting.gamefile.diff import Diff
from collecting.gamefile.history import Consent
from collecting.models import Game

LINES_SHOWN = 500  # under each heading


def from_script(request: HttpRequest) -> bool:
    return request.headers.get("X-Requested-With") == "fetch"


def consent_of(fields: QueryDict) -> Consent:
    return Consent(fields.get("revision", ""), fields.getlist("accept"))


def shown_diff(fields: QueryDict, diff: Diff, revision: str = "") -> dict[str, Any]:
    """Return the context of diff.html and ticks.html. Ticks last only as long as the same diff."""
    groups = []
    for heading, lines in diff.groups():
        shown = sorted(lines, key=lambda line: -line.players)[:LINES_SHOWN]
        groups.append(
            {"heading": heading, "count": len(lines), "lines": shown, "more": len(lines) - len(shown)}
        )
    same = "confirm" in fields and fields.get("revision") == revision
    ticked = fields.getlist("accept") if same else []
    return {"diff": diff, "groups": groups, "revision": revision, "ticked": ticked}


def step(request: HttpRequest, page: str, title: object, context: dict[str, Any]) -> HttpResponse:
    """Render a page, or for its script only the preview."""
    if from_script(request):
        return render(request, f"importing/{page}_preview.html", context)
    return render_admin(request, f"importing/{page}.html", title, context)


@dataclass
class Finished:
    """An import that was saved: the page to go to, and its messages as levels and HTML."""

    next: str
    notes: list[tuple[int, str]]

    @classmethod
    def of(cls, game: Game, summary: str, change: int | None, *notes: tuple[int, str]) -> "Finished":
        said = [*notes, (messages.SUCCESS, summary)]
        if change:
            said.append((messages.INFO, _("You can undo this from the change log.")))
        url = reverse("game-admin", args=[game.slug])
        return cls(url, [(level, conditional_escape(text)) for level, text in said])

    def answer(self, request: HttpRequest) -> HttpResponse:
        for level, html in self.notes:
            messages.add_message(request, level, SafeString(html))
        return JsonResponse({"next": self.next}) if from_script(request) else redirect(self.next)
