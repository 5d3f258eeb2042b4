"""The admin's page for card faces, the card back and Fetch pictures."""

from dataclasses import replace

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from collecting.admin.forms import EditorForm, saved
from collecting.admin.pages import designer_page, render_admin, user_of
from collecting.display import game_cards
from collecting.models import Game
from collecting.models.games import Face
from collecting.pictures.fetching import addresses_to_fetch, start_fetch, stop_fetch
from collecting.pictures.models import PictureFetch
from collecting.pictures.shapes import are_card_shaped, sample_sizes
from collecting.pictures.tasks import fetch_pictures
from guards.background import enqueue
from guards.refusals import Refusal


class FacesForm(EditorForm):
    class Meta(EditorForm.Meta):
        model = Game
        fields = ["card_face", "card_back"]


@designer_page
def faces(request: HttpRequest, game: Game) -> HttpResponse:
    form = FacesForm(request, game, game)
    if saved(request, form):
        return redirect(request.path)
    cards = game_cards(game).cards
    framed = [face.art for face in cards if face.art and not face.is_picture]
    example = next((face for face in cards if face.art), None)
    context = {
        "form": form,
        "choices": [
            (value, label, example and replace(example, is_picture=value == Face.IMAGE))
            for value, label in Face.choices
        ],
        "proposes_whole": game.card_face == Face.FRAME and are_card_shaped(sample_sizes(framed)),
        "may_fetch": settings.FETCH_PICTURES,
        "run": PictureFetch.objects.filter(game=game).first(),
        "missing": len(addresses_to_fetch(game)),
        "addresses": len(addresses_to_fetch(game, replace=True)),
    }
    return render_admin(request, "admin/editors/faces.html", _("Card faces"), context)


@designer_page
@require_POST
def fetch(request: HttpRequest, game: Game) -> HttpResponse:
    try:
        if "stop" in request.POST:
            stop_fetch(game)
        else:
            run = start_fetch(game, user_of(request), "replace" in request.POST, "whole" in request.POST)
            enqueue(fetch_pictures, run.pk)
    except Refusal as refusal:
        messages.error(request, refusal.detail)
    return redirect("card-faces", game.slug)
