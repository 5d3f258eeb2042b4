"""Serves cards' JPEGs, and the files that the Decks pages link to."""

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from collecting.access import game_page, player_page
from collecting.deckbuilding.saving import find_deck
from collecting.deckbuilding.validation import sideboard_of
from collecting.display import game_cards
from collecting.exports import bitmaps
from collecting.exports.addresses import CARD_BACK, SECOND_FACE, read_token
from collecting.exports.downloads import database_download, deck_download
from collecting.models import Game, Wallet

A_WEEK = 7 * 24 * 60 * 60


@require_safe
@cache_control(public=True, max_age=A_WEEK)
def card_picture(request: HttpRequest, token: str, version: str) -> HttpResponse:
    side, game_id, card_id = read_token(token) or ("", 0, 0)
    if not (game := Game.objects.filter(pk=game_id).first()):
        raise Http404
    if side == CARD_BACK:
        own = game.card_back.name
        jpeg = bitmaps.picture_jpeg(own) if own else bitmaps.drawn_back_jpeg(game.colour)
    elif not (face := game_cards(game).by_id.get(card_id)):
        raise Http404
    elif side == SECOND_FACE and face.back_art:
        jpeg = bitmaps.picture_jpeg(face.back_art)
    else:
        jpeg = bitmaps.card_jpeg(face, game.colour)
    return HttpResponse(jpeg, content_type="image/jpeg")


@require_safe
@player_page
def deck_file(request: HttpRequest, game: Game, wallet: Wallet, pk: int, program: str) -> HttpResponse:
    deck = find_deck(wallet, pk)
    return deck_download(request, program, game, deck.name, deck.cards, sideboard_of(game, deck))


@require_safe
@gzip_page
@game_page
def card_database(request: HttpRequest, game: Game, wallet: Wallet | None) -> HttpResponse:
    return database_download(request, game)
