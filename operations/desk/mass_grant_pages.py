"""The admin's page for giving to many players, with the progress of each mass grant."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from collecting.admin.forms import show_refusal
from collecting.admin.pages import render_admin, support_page, user_of
from collecting.admin.paging import page_of
from collecting.models import Game
from guards.background import enqueue
from guards.refusals import Invalid
from operations.desk import mass_grants
from operations.desk.forms import MassGrantForm, ReasonForm
from operations.desk.models import MassGrant
from operations.desk.removals import AlreadyReversed
from operations.desk.tasks import work_on_mass_grant

PER_PAGE = 10


@support_page
def overview(request: HttpRequest, game: Game) -> HttpResponse:
    form = MassGrantForm(request, game, _("Give"))
    if form.is_valid():
        goods, reason = form.cleaned_data["goods"], form.cleaned_data["reason"]
        try:
            job = mass_grants.start(game, goods, user_of(request), reason=reason, names=form.names())
        except Invalid as refusal:
            show_refusal(form, refusal)
        else:
            return _queued(request, job)
    jobs = MassGrant.objects.filter(game=game).select_related("by").defer("wallet_ids").order_by("-id")
    context = {"form": form, "page": page_of(request, jobs, PER_PAGE)}
    return render_admin(request, "desk/mass_grants.html", _("Give to many"), context)


@support_page
@require_POST
def stop(request: HttpRequest, game: Game, pk: int) -> HttpResponse:
    mass_grants.stop(get_object_or_404(MassGrant, game=game, pk=pk), user_of(request))
    return redirect("desk:mass-grants", game.slug)


@support_page
def reverse(request: HttpRequest, game: Game, pk: int) -> HttpResponse:
    job, form = get_object_or_404(MassGrant, game=game, pk=pk), ReasonForm(request)
    if form.is_valid():
        try:
            return _queued(request, mass_grants.reverse_all(job, user_of(request), **form.cleaned_data))
        except AlreadyReversed as refusal:
            form.add_error(None, refusal.detail)
    context = {"form": form, "job": job}
    return render_admin(request, "desk/reverse_all.html", _("Take it back from everyone"), context)


def _queued(request: HttpRequest, job: MassGrant) -> HttpResponse:
    enqueue(work_on_mass_grant, job.pk)
    messages.success(request, _("It is under way, and carries on if you leave this page."))
    return redirect("desk:mass-grants", job.game.slug)
