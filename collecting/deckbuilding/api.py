from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from collecting.api.base import PLAYER_PARAMETER, GameEndpoint, Who
from collecting.deckbuilding import building, saving, serializers
from collecting.deckbuilding.decklists import read_with_sideboard, write_decklist
from collecting.deckbuilding.validation import judge, judge_all
from collecting.models import PlayerDeck, Wallet


class DeckEndpoint(GameEndpoint):
    readers = Who.PLAYER_OR_SERVER
    serializer_class = serializers.PlayerDeckSerializer
    queryset = PlayerDeck.objects.none()

    def answer(self, wallet: Wallet, deck: PlayerDeck, status: int = 200) -> Response:
        return Response(self.get_serializer(judge(wallet, deck)).data, status)


class PlayerDecks(DeckEndpoint):
    ordering = ("id",)

    @extend_schema(
        parameters=[PLAYER_PARAMETER],
        responses=serializers.PlayerDeckSerializer(many=True),
    )
    def get(self, request: Request, game: str) -> Response:
        """A player's decks, each judged by today's rules and the copies that they own."""
        wallet = self.wallet_in_question()
        verdicts = judge_all(wallet, self.paginate_queryset(wallet.decks.all()))
        return self.get_paginated_response(self.get_serializer(verdicts, many=True).data)

    @extend_schema(request=serializers.DeckDraftSerializer, responses={201: serializers.PlayerDeckSerializer})
    def post(self, request: Request, game: str) -> Response:
        """Saves a new deck. One that breaks a rule is kept as a draft, and `faults` says what to fix."""
        deck = saving.create_deck(self.wallet, **self.valid(serializers.DeckDraftSerializer))
        return self.answer(self.wallet, deck, 201)


class OnePlayerDeck(DeckEndpoint):
    @extend_schema(parameters=[PLAYER_PARAMETER])
    def get(self, request: Request, game: str, pk: int) -> Response:
        """One deck."""
        wallet = self.wallet_in_question()
        return self.answer(wallet, saving.find_deck(wallet, pk))

    @extend_schema(request=serializers.DeckDraftSerializer)
    def patch(self, request: Request, game: str, pk: int) -> Response:
        """Renames the deck, or replaces its cards or its sideboard."""
        deck = saving.change_deck(self.wallet, pk, **self.valid(serializers.DeckDraftSerializer))
        return self.answer(self.wallet, deck)

    def delete(self, request: Request, game: str, pk: int) -> Response:
        """Deletes the deck. Its cards stay in the collection."""
        saving.delete_deck(self.wallet, pk)
        return Response(status=204)


class DeckCards(DeckEndpoint):
    @extend_schema(request=serializers.DeckChangeSerializer)
    def post(self, request: Request, game: str, pk: int) -> Response:
        """Puts in copies that the caller owns and the rules allow. A negative `change` takes some out."""
        deck = building.change_copies(self.wallet, pk, **self.valid(serializers.DeckChangeSerializer))
        return self.answer(self.wallet, deck)


class DeckCompletion(DeckEndpoint):
    @extend_schema(request=None)
    def post(self, request: Request, game: str, pk: int) -> Response:
        """Takes out what may not stay, and fills the deck from the caller's collection."""
        return self.answer(self.wallet, building.complete(self.wallet, pk))


class DeckImports(DeckEndpoint):
    @extend_schema(
        request=serializers.PastedDeckSerializer, responses={201: serializers.PlayerDeckSerializer}
    )
    def post(self, request: Request, game: str) -> Response:
        """Makes a deck from a list in text, such as "2 Card Name" on each line."""
        asked = self.valid(serializers.PastedDeckSerializer)
        read, sideboard = read_with_sideboard(self.wallet, asked["text"], asked["skip_unknown"])
        deck = saving.create_deck(self.wallet, asked["name"] or read.name, read.cards, sideboard)
        return self.answer(self.wallet, deck, 201)


class DeckExport(DeckEndpoint):
    @extend_schema(parameters=[PLAYER_PARAMETER], responses=serializers.DecklistSerializer)
    def get(self, request: Request, game: str, pk: int) -> Response:
        """The deck as text that `player-decks/import/` reads."""
        return Response({"text": write_decklist(self.game, saving.find_deck(self.wallet_in_question(), pk))})
