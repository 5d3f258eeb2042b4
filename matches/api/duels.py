"""The built-in duel over REST. Its page plays through these routes too."""

from uuid import UUID

from django.db.models import QuerySet
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import mixins
from rest_framework.request import Request
from rest_framework.response import Response

from collecting.api.base import GameEndpoint
from duel.rules import Play
from matches.api import duel_serializers as serializers
from matches.duels import playing, starting
from matches.duels.showing import show
from matches.models import Duel

WATCHING = OpenApiParameter(
    "watching", bool, description="`false` while the player cannot see your client, so that no clock starts."
)


class DuelEndpoint(GameEndpoint):
    private_to_player = True
    serializer_class: type[serializers.Shape] = serializers.DuelSerializer

    def answer(self, duel: Duel, status: int = 200) -> Response:
        shown = show(duel, self.wallet)
        shown["url"] = self.request.build_absolute_uri(shown["url"])
        return Response(serializers.DuelSerializer(shown).data, status, headers={"Cache-Control": "no-store"})


class Duels(mixins.ListModelMixin, DuelEndpoint):
    serializer_class = serializers.DuelSummarySerializer
    queryset = Duel.objects.none()
    ordering = ("-created_at",)

    def get_queryset(self) -> QuerySet[Duel]:
        duels = playing.duels_of(self.wallet).defer("log")
        status = self.request.query_params.get("status")
        return duels.filter(status=status) if status else duels

    @extend_schema(parameters=[OpenApiParameter("status", enum=Duel.Status.values)])
    def get(self, request: Request, game: str) -> Response:
        """Your duels, newest first."""
        return self.list(request)

    @extend_schema(request=serializers.NewDuelSerializer, responses={201: serializers.DuelSerializer})
    def post(self, request: Request, game: str) -> Response:
        """Starts a duel against the AI, joins the queue, or makes a challenge link."""
        return self.answer(starting.start_duel(self.wallet, **self.valid(serializers.NewDuelSerializer)), 201)


class OneDuel(DuelEndpoint):
    @extend_schema(parameters=[WATCHING])
    def get(self, request: Request, game: str, duel: UUID) -> Response:
        """Your side of the duel. Against a player, ask every five seconds: that shows you are still there."""
        return self.answer(playing.attend(self.wallet, duel, request.query_params.get("watching") != "false"))


class Accept(DuelEndpoint):
    @extend_schema(request=serializers.DeckChoiceSerializer)
    def post(self, request: Request, game: str, duel: UUID) -> Response:
        """Accepts a challenge, which starts it."""
        choice = self.valid(serializers.DeckChoiceSerializer)
        return self.answer(starting.accept_challenge(self.wallet, duel, choice["deck"]))


class Turns(DuelEndpoint):
    @extend_schema(request=serializers.TurnSerializer)
    def post(self, request: Request, game: str, duel: UUID) -> Response:
        """Ends your turn with these plays. They stay hidden until your rival has done the same."""
        turn = self.valid(serializers.TurnSerializer)
        plays = [Play(**play) for play in turn["plays"]]
        return self.answer(playing.commit_turn(self.wallet, duel, turn["turn"], plays))


class Leave(DuelEndpoint):
    @extend_schema(request=None)
    def post(self, request: Request, game: str, duel: UUID) -> Response:
        """Concedes, which pays nothing, or stops waiting for a rival."""
        return self.answer(playing.leave(self.wallet, duel))


class Away(DuelEndpoint):
    @extend_schema(request=None)
    def post(self, request: Request, game: str, duel: UUID) -> Response:
        """Says that your client is closing. A wait in the queue then ends; a match is never conceded."""
        return self.answer(playing.step_away(self.wallet, duel))


class Rematch(DuelEndpoint):
    @extend_schema(request=serializers.DeckChoiceSerializer, responses={201: serializers.DuelSerializer})
    def post(self, request: Request, game: str, duel: UUID) -> Response:
        """Offers your rival a rematch, or accepts theirs. Answers with the new duel."""
        choice = self.valid(serializers.DeckChoiceSerializer)
        return self.answer(starting.rematch(self.wallet, duel, choice["deck"]), 201)
