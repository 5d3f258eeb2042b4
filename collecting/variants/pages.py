"""The admin's page that lists a game's kinds of variant, and makes more."""

from collections import defaultdict
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from collecting.admin.forms import attempt, is_to_be_saved
from collecting.admin.pages import designer_page, render_admin
from collecting.display import CardFace, game_cards
from collecting.editing import Edit
from collecting.jobs.pages import Page, hand_over, is_large
from collecting.jobs.starting import Body
from collecting.models import Game, PackType
from collecting.variants.forms import NewVariantsForm
from collecting.variants.making import make_variants

CARDS_SHOWN = 4
KINDS_SHOWN = 50


@designer_page
def variants(request: HttpRequest, game: Game) -> HttpResponse:
    faces, made = game_cards(game).cards, []
    sets = list(dict.fromkeys(face.set for face in faces if face.set and not face.variant_of))
    form = NewVariantsForm(sets, request.POST or None)

    def make(edit: Edit) -> None:
        asked = dict(form.cleaned_data)
        made.append(make_variants(edit, asked.pop("set"), **asked))

    if is_to_be_saved(request, form) and is_large(game):
        page = Page(_("Making variants"), _("Each of those cards now has that variant."), request.path)
        return redirect(hand_over(request, game, "variants/", Body.of_json(form.cleaned_data), page))
    if attempt(request, game, form, make):
        if count := made[0].cards:
            messages.success(request, ngettext("Made %d variant.", "Made %d variants.", count) % count)
        else:
            messages.info(request, _("Each of those cards has that variant already."))
        return redirect(request.path)
    kinds = defaultdict(list)
    for face in (face for face in faces if face.variant_of):
        kinds[face.variant].append(face)
    packs, largest = list(game.pack_types.all()), sorted(kinds, key=lambda name: -len(kinds[name]))
    context = {
        "form": form,
        "kinds": [_describe(name, kinds[name], packs) for name in largest[:KINDS_SHOWN]],
        "more": len(largest[KINDS_SHOWN:]),
    }
    return render_admin(request, "admin/variants/variants.html", _("Variants"), context)


def _describe(name: str, faces: list[CardFace], packs: list[PackType]) -> dict[str, Any]:
    chances = [(pack, pack.composed.variants[name]) for pack in packs if pack.composed.variants.get(name)]
    return {"name": name, "count": len(faces), "faces": faces[:CARDS_SHOWN], "chances": chances}
