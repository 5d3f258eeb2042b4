"""The REST routes that give decks and cards as other programs' files."""

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request

from collecting.api.base import PLAYER_PARAMETER, GameEndpoint, Who
from collecting.deckbuilding.saving import find_deck
from collecting.deckbuilding.validation import sideboard_of
from collecting.exports.downloads import COCKATRICE, TABLETOP_SIMULATOR, database_download, deck_download

XML = {(200, "application/xml"): OpenApiTypes.STR}


class DeckFile(GameEndpoint):
    readers = Who.PLAYER_OR_SERVER

    def download(self, program: str, pk: int) -> HttpResponse:
        deck = find_deck(self.wallet_in_question(), pk)
        return deck_download(
            self.request, program, self.game, deck.name, deck.cards, sideboard_of(self.game, deck)
        )


class TabletopSimulatorDeck(DeckFile):
    @extend_schema(parameters=[PLAYER_PARAMETER], responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, game: str, pk: int) -> HttpResponse:
        """The deck as a saved object of Tabletop Simulator."""
        return self.download(TABLETOP_SIMULATOR, pk)


class CockatriceDeck(DeckFile):
    @extend_schema(parameters=[PLAYER_PARAMETER], responses=XML)
    def get(self, request: Request, game: str, pk: int) -> HttpResponse:
        """The deck as a Cockatrice .cod."""
        return self.download(COCKATRICE, pk)


class CockatriceDatabase(GameEndpoint):
    readers = Who.ANYONE

    @extend_schema(responses=XML)
    def get(self, request: Request, game: str) -> HttpResponse:
        """The game's cards as a Cockatrice card database, with the addresses of their pictures."""
        return database_download(request, self.game)
