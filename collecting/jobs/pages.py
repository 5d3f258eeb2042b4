"""Hands the admin's long changes of a large game to the worker, and shows their progress."""

from typing import Any, NamedTuple
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_safe

from collecting.admin.navigation import file_under
from collecting.admin.pages import designer_page, render_admin, user_of
from collecting.jobs import files
from collecting.jobs.models import Job
from collecting.jobs.starting import Body, JobRunning, own_job, prepared, start
from collecting.models import Game
from guards.exact_json import loads
from guards.refusals import NotFound
from guards.repeated_forms import say_once

LARGE_GAME = 5_000  # cards. Below it, no such change takes more than a few seconds
WARNINGS_SHOWN = 10


class Page(NamedTuple):
    """What the admin says while a job runs, and where it leads afterwards."""

    title: str
    done: str  # the message. A preview has none, and its page is told the job by &job=ID
    next: str
    back: str = ""  # after a refusal, if that is not `next`

    @property
    def origin(self) -> str:
        """Return the address at which the job began, to which a refusal leads back."""
        return self.back or self.next


def is_large(game: Game) -> bool:
    return game.cards.count() > LARGE_GAME


def hand_over(request: HttpRequest, game: Game, route: str, body: Body, page: Page) -> str:
    """Have the worker post to the game's REST route, and return the address to which the browser goes."""
    with prepared(user_of(request), game, f"/api/v1/games/{game.slug}/{route}", body) as job:
        job.page = page._asdict()
        try:
            return reverse("jobs:progress", args=[game.slug, start(job).pk])
        except JobRunning as refusal:
            messages.error(request, refusal.detail)
            return page.origin


def answer_of(job: Job) -> Any:
    return loads(files.read(job.pk, files.ANSWER))


@designer_page
@require_safe
def progress(request: HttpRequest, game: Game, job: UUID) -> HttpResponse:
    found = own_job(user_of(request), job)
    if found.game_id != game.pk or found.page is None:
        raise NotFound
    page = Page(**found.page)
    if found.answer_status is None:
        file_under(request, page.origin)
        return render_admin(request, "admin/job.html", page.title, {"job": found, "saves": bool(page.done)})
    if found.status == "failed":
        say_once(request, messages.ERROR, answer_of(found)["detail"])
        return redirect(page.origin)
    if not page.done:
        return redirect(f"{page.next}&job={job}")
    say_once(request, messages.SUCCESS, page.done)
    answer = answer_of(found)
    skipped = [f"{each['file']}: {each['reason']}" for each in answer.get("skipped", [])]
    for warning in [*answer.get("warnings", []), *skipped][:WARNINGS_SHOWN]:
        say_once(request, messages.WARNING, warning)
    return redirect(page.next)
