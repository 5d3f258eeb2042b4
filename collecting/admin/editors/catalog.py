"""The game's cards, for the scripts that pick and show them."""

from django.http import HttpRequest, JsonResponse
from django.views.decorators.gzip import gzip_page

from boosters.limits import CARDS_PER_PACK
from collecting.admin.pages import member_page
from collecting.attributes.settings import as_text
from collecting.binder.index import binder_index
from collecting.display import game_cards
from collecting.models import Game
from collecting.templatetags.cards import render_card


@member_page
@gzip_page
def catalog(request: HttpRequest, game: Game) -> JsonResponse:
    shown, facets = game_cards(game), [each for each in binder_index(game).facets if each.choices]
    cards = [
        {
            "code": face.code,
            "name": face.full_name,
            "variant_of": face.variant_of,
            "variant": face.variant if face.variant_of else "",
            "rarity": face.rarity.name,
            "set": face.set,
            "style": face.style,
            "kind": face.kind,
            "art": face.small_art_url,
            "deleted": face.retired,
        }
        for face in shown.by_code.values()
    ]
    rarities = list(game.rarities.values("name", "colour", "percent"))
    decks = list(game.decks.values("code", "name", "cards"))
    conditions = [
        [condition, f"{facet.attribute.title}: {as_text(value)}"]
        for facet in facets
        for condition, value in facet.conditions
    ]
    return JsonResponse({"cards": cards, "rarities": rarities, "decks": decks, "conditions": conditions})


@member_page
def faces(request: HttpRequest, game: Game) -> JsonResponse:
    known = game_cards(game).by_code
    codes = request.POST.getlist("code")[:CARDS_PER_PACK]
    return JsonResponse({code: render_card(known[code]) for code in codes if code in known})
