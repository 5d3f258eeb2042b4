from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from collecting.api.base import PLAYER_PARAMETER, GameEndpoint, Who
from collecting.deckbuilding import saving, shapes
from collecting.deckbuilding.judging import judge, judge_all
from collecting.models import PlayerDeck, Wallet


class DeckEndpoint(GameEndpoint):
    readers = Who.PLAYER_OR_SERVER
    serializer_class = shapes.PlayerDeckSerializer
    queryset = PlayerDeck.objects.none()

    def answer(self, wallet: Wallet, deck: PlayerDeck, status: int = 200) -> Response:
        return Response(shapes.PlayerDeckSerializer(judge(wallet, deck)).data, status)


class PlayerDecks(DeckEndpoint):
    ordering = ("id",)

    @extend_schema(
        operation_id="games_player_decks_list",
        parameters=[PLAYER_PARAMETER],
        responses=shapes.PlayerDeckSerializer(many=True),
    )
    def get(self, request: Request, game: str) -> Response:
        """A player's decks, each judged by today's rules and the copies that they own."""
        wallet = self.wallet_in_question()
        verdicts = judge_all(wallet, self.paginate_queryset(wallet.decks.all()))
        return self.get_paginated_response(shapes.PlayerDeckSerializer(verdicts, many=True).data)

    @extend_schema(request=shapes.DraftSerializer, responses={201: shapes.PlayerDeckSerializer})
    def post(self, request: Request, game: str) -> Response:
        """Saves a new deck. One that breaks a rule is kept as a draft, and `faults` says what to fix."""
        deck = saving.create_deck(self.wallet, **self.valid(shapes.DraftSerializer))
        return self.answer(self.wallet, deck, 201)


class OnePlayerDeck(DeckEndpoint):
    @extend_schema(parameters=[PLAYER_PARAMETER])
    def get(self, request: Request, game: str, pk: int) -> Response:
        """One deck."""
        wallet = self.wallet_in_question()
        return self.answer(wallet, saving.find_deck(wallet, pk))

    @extend_schema(request=shapes.DraftSerializer)
    def patch(self, request: Request, game: str, pk: int) -> Response:
        """Renames the deck, or replaces its cards."""
        deck = saving.change_deck(self.wallet, pk, **self.valid(shapes.DraftSerializer))
        return self.answer(self.wallet, deck)

    put = patch

    def delete(self, request: Request, game: str, pk: int) -> Response:
        """Deletes the deck. Its cards stay in the collection."""
        saving.delete_deck(self.wallet, pk)
        return Response(status=204)
