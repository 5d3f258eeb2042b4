"""Confirming a deletion, and bringing back what was deleted."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from collecting.admin.pages import designer_page, render_admin, user_of
from collecting.admin.paging import page_of
from collecting.display import game_cards
from collecting.editing import checks, deleting, editing
from collecting.jobs.pages import Page, hand_over, is_large
from collecting.jobs.starting import Body
from collecting.models import Box, Game, PackType
from guards.refusals import Invalid

LISTS = {
    "card": "game-admin:cards",
    "deck": "game-admin:decks",
    "pack": "game-admin:packs",
    "box": "game-admin:packs",
}
CARDS_SHOWN, CARDS_PER_PAGE = 12, 60


@designer_page
def delete(request: HttpRequest, game: Game, kind: str) -> HttpResponse:
    keys = (request.POST or request.GET).getlist("key")
    if kind not in LISTS or not keys:
        raise Http404
    if request.method != "POST":
        return confirm_deletion(request, game, kind, keys)
    if len(keys) > 1 and is_large(game):
        page = Page(_("Deleting"), _("Deleted."), reverse(LISTS[kind], args=[game.slug]))
        return redirect(
            hand_over(request, game, "deletions/", Body.of_json({"kind": kind, "keys": keys}), page)
        )
    with editing(game, user_of(request)) as edit:
        deleting.delete(edit, kind, keys)
    messages.success(request, _("Deleted."))
    return redirect(LISTS[kind], game.slug)


def confirm_deletion(request: HttpRequest, game: Game, kind: str, keys: list[str]) -> HttpResponse:
    effects = deleting.effects_of_deleting(game, kind, keys)
    if len(keys) == 1:
        title = _("Delete the %s?") % checks.title(deleting.find_part(game, kind, keys[0]))
    else:
        title = _("Delete these %d?") % len(keys)
    faces = [game_cards(game).by_code[code] for code in keys[:CARDS_SHOWN]] if kind == "card" else []
    context = {"kind": kind, "keys": keys, "effects": effects, "faces": faces, "list": LISTS[kind]}
    return render_admin(request, "admin/editors/delete.html", title, context)


@designer_page
def deleted(request: HttpRequest, game: Game) -> HttpResponse:
    if kind := next((kind for kind in deleting.RESTORABLE if kind in request.POST), None):
        try:
            with editing(game, user_of(request)) as edit:
                part = deleting.restore(edit, kind, request.POST[kind])
            messages.success(request, _("Restored “%s”.") % part.name)
        except Invalid as refusal:
            messages.error(request, refusal.detail)
        return redirect(request.get_full_path())
    context = {
        "page": page_of(
            request, [face for face in game_cards(game).by_code.values() if face.retired], CARDS_PER_PAGE
        ),
        "packs": PackType.with_retired.filter(game=game, retired=True),
        "boxes": Box.with_retired.filter(game=game, retired=True).select_related("pack"),
    }
    return render_admin(request, "admin/editors/deleted.html", _("Deleted"), context)
