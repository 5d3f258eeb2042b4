"""The admin's pages for listing, editing and previewing sets."""

import secrets

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from boosters.opening import sample
from collecting.admin.forms import attempt
from collecting.admin.pages import designer_page, member_page, render_admin, user_of
from collecting.display import CardFace, game_cards
from collecting.editing import editing
from collecting.models import CardSet, Game, Role
from collecting.sets.editing import delete_set, order_sets
from collecting.sets.forms import SetForm
from collecting.sets.listing import sets_of
from collecting.sets.outlook import PackChange, outlook
from collecting.sets.warnings import set_warnings
from guards.refusals import Invalid


@member_page
def sets(request: HttpRequest, game: Game) -> HttpResponse:
    context = {"sets": sets_of(game), "designs": game.allows(request.user, Role.DESIGNER)}
    return render_admin(request, "sets/sets.html", _("Sets"), context)


@designer_page
@require_POST
def move_up(request: HttpRequest, game: Game) -> HttpResponse:
    with editing(game, user_of(request)) as edit:
        rows = sets_of(game)
        names = [row.name for row in rows]
        if (name := request.POST.get("name")) in names[1:]:
            place = names.index(name)
            rows.insert(place - 1, rows.pop(place))
            order_sets(edit, rows)
    return redirect("sets:sets", game.slug)


@designer_page
def editor(request: HttpRequest, game: Game, pk: int | None = None) -> HttpResponse:
    """Edit a set or add one. A new one is a draft, unless ?name= says which released set it is."""
    name = request.GET.get("name", "")
    row = get_object_or_404(game.sets, pk=pk) if pk else CardSet(name=name, draft=not name)
    form = SetForm(request, game, row)
    if attempt(request, game, form, form.write):
        messages.success(request, _("Saved “%s”.") % form.instance.name)
        return redirect("sets:preview", game.slug, form.instance.pk)
    return render_admin(request, "sets/editor.html", row.name or _("New set"), {"form": form})


@member_page
def preview(request: HttpRequest, game: Game, pk: int) -> HttpResponse:
    row = get_object_or_404(game.sets, pk=pk)
    context = {
        "set": row,
        "warnings": set_warnings(game, row),
        "changes": [(change, _sample(game, change)) for change in outlook(game, row)],
        "designs": game.allows(request.user, Role.DESIGNER),
    }
    return render_admin(request, "sets/preview.html", row.name, context)


def _sample(game: Game, change: PackChange) -> list[CardFace]:
    dealt = sample(change.recipe_after, secrets.token_bytes(32)) if change.recipe_after else ()
    return [game_cards(game).by_code[card.code] for card in dealt]


@designer_page
@require_POST
def delete(request: HttpRequest, game: Game, pk: int) -> HttpResponse:
    try:
        with editing(game, user_of(request)) as edit:
            delete_set(edit, get_object_or_404(game.sets, pk=pk))
    except Invalid as refusal:
        messages.error(request, refusal.detail)
        return redirect("sets:edit", game.slug, pk)
    return redirect("sets:sets", game.slug)
