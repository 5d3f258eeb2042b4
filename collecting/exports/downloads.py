"""Answers a request for a deck or a card database with a file to save."""

from collections.abc import Mapping

from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from collecting.display import game_cards
from collecting.exports import cockatrice, tabletop_simulator
from collecting.exports.addresses import site_address
from collecting.models import Game
from collecting.models.visibility import cache_key
from guards.caching import kept
from guards.refusals import NotFound

TABLETOP_SIMULATOR, COCKATRICE = "tabletop-simulator", "cockatrice"


def deck_download(
    request: HttpRequest,
    program: str,
    game: Game,
    name: str,
    cards: Mapping[str, int],
    sideboard: Mapping[str, int] | None = None,
) -> HttpResponse:
    """Send {card code: copies} as a deck for "tabletop-simulator" or "cockatrice"."""
    stem = slugify(name, allow_unicode=True) or "deck"
    if program == TABLETOP_SIMULATOR:
        text = tabletop_simulator.saved_object(game, name, cards, sideboard or {}, site_address(request))
        return _attachment(text, f"{stem}.json", "application/json")
    if program == COCKATRICE:
        text = cockatrice.deck_file(game, name, cards, sideboard or {})
        return _attachment(text, f"{stem}.cod", "application/xml")
    raise NotFound


def database_download(request: HttpRequest, game: Game) -> HttpResponse:
    """Send the game's cards as a Cockatrice card database."""
    text = _card_database(game, cache_key(game), site_address(request))
    return _attachment(text, f"{game.slug}.xml", "application/xml")


@kept
def _card_database(game: Game, revision: str, site: str) -> bytes:
    return cockatrice.card_database(game, game_cards(game).cards, site).encode()


def _attachment(text: str | bytes, filename: str, media_type: str) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, filename)}
    return HttpResponse(text, content_type=f"{media_type}; charset=utf-8", headers=headers)
