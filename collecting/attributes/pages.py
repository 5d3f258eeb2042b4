"""The admin's page on which attributes are renamed, hidden, ordered and put in corners."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from collecting.admin.forms import attempt
from collecting.admin.pages import designer_page, render_admin
from collecting.attributes.editing import all_attributes, arrange
from collecting.attributes.settings import CORNERS, KINDS, Attribute, as_text, kind_of
from collecting.display import game_cards
from collecting.models import Game


@designer_page
def attributes(request: HttpRequest, game: Game) -> HttpResponse:
    form = forms.Form(request.POST if request.method == "POST" else None)
    listed = _posted(request) if form.is_bound else all_attributes(game)
    if attempt(request, game, form, lambda edit: arrange(edit, listed)):
        messages.success(request, _("Saved the attributes."))
        return redirect(request.path)
    cards = list(game.cards.values_list("attributes", flat=True))
    context = {
        "form": form,
        "rows": [_row(each, cards) for each in listed],
        "corners": CORNERS,
        "face": max(game_cards(game).cards, key=lambda face: len(face.attributes), default=None),
    }
    return render_admin(request, "admin/editors/attributes.html", _("Attributes"), context)


def _posted(request: HttpRequest) -> list[Attribute]:
    shown = set(request.POST.getlist("shown"))
    rows = zip(*(request.POST.getlist(key) for key in ("name", "label", "corner")), strict=False)
    return [Attribute(name, label.strip(), name not in shown, corner) for name, label, corner in rows]


def _row(attribute: Attribute, cards: list[dict[str, Any]]) -> dict[str, Any]:
    values = [card[attribute.name] for card in cards if attribute.name in card]
    sample = list(dict.fromkeys(as_text(value)[:40] for value in values[:50]))[:3]
    return {"attribute": attribute, "kind": KINDS[kind_of(values)], "cards": len(values), "sample": sample}
