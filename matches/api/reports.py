"""Matches over REST: a game's server reports them, and players read their history."""

from typing import Any

from django.db.models import Prefetch, QuerySet
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import mixins, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.players import find_player
from collecting.api.base import PLAYER_PARAMETER, GameEndpoint, Who
from matches.ending import Finish, end_match
from matches.models import Against, Match, Outcome, Reward

MAX_PLAYERS = 200


class FinishSerializer(serializers.Serializer[Any]):
    player = serializers.CharField(max_length=150)
    outcome = serializers.ChoiceField(Outcome.choices)
    completed = serializers.BooleanField(help_text="False for a player who left early. They earn nothing.")


class ReportSerializer(serializers.Serializer[Any]):
    external_id = serializers.CharField(max_length=200, help_text="Your own id for the match.")
    against = serializers.ChoiceField(Against.choices)
    players = serializers.ListField(child=FinishSerializer(), min_length=1, max_length=MAX_PLAYERS)


class RewardSerializer(serializers.ModelSerializer[Reward]):
    player = serializers.CharField(source="wallet.user.username")

    class Meta:
        model = Reward
        fields = ["player", "outcome", "completed", "amount", "withheld", "status", "unplayed", "paid_at"]


class MatchSerializer(serializers.ModelSerializer[Match]):
    players = RewardSerializer(source="rewards", many=True)

    class Meta:
        model = Match
        fields = ["id", "external_id", "built_in", "against", "ended_at", "players"]


class MatchEndpoint(GameEndpoint):
    readers, writers = Who.PLAYER_OR_SERVER, Who.OWNER_OR_SERVER
    serializer_class = MatchSerializer
    queryset = Match.objects.none()

    def get_queryset(self) -> QuerySet[Match]:
        rewards = Prefetch("rewards", Reward.objects.select_related("wallet__user").order_by("id"))
        matches = Match.objects.filter(game=self.game).prefetch_related(rewards)
        names_a_player = self.request.method != "POST" and self.request.query_params.get("player")
        if self.sees_every_player and not names_a_player:
            return matches
        return matches.filter(rewards__wallet=self.wallet_in_question())


class Matches(mixins.ListModelMixin, MatchEndpoint):
    def filter_queryset(self, queryset: Any) -> Any:
        if external_id := self.request.query_params.get("external_id"):
            queryset = queryset.filter(external_id=external_id)
        if status := self.request.query_params.get("status"):
            queryset = queryset.filter(pk__in=Reward.objects.filter(status=status).values("match"))
        return queryset

    @extend_schema(
        parameters=[
            PLAYER_PARAMETER,
            OpenApiParameter("external_id"),
            OpenApiParameter("status", enum=Reward.Status.values, description="Of any of its rewards."),
        ]
    )
    def get(self, request: Request, game: str) -> Response:
        """Your matches, newest first. The owner and the game's server see everyone's."""
        return self.list(request)

    @extend_schema(request=ReportSerializer, responses={201: MatchSerializer, 200: MatchSerializer})
    def post(self, request: Request, game: str) -> Response:
        """Reports a finished match; the worker then pays. The same report again answers 200."""
        report = self.valid(ReportSerializer)
        finishes = [
            Finish(
                find_player(each["player"], f"players.{index}.player", active_only=False, game=self.game),
                each["outcome"],
                each["completed"],
            )
            for index, each in enumerate(report["players"])
        ]
        match, new = end_match(self.game, report["external_id"], report["against"], finishes)
        return Response(MatchSerializer(self.get_queryset().get(pk=match.pk)).data, 201 if new else 200)


class OneMatch(mixins.RetrieveModelMixin, MatchEndpoint):
    def get(self, request: Request, game: str, pk: int) -> Response:
        """A match, and how far its rewards have got."""
        return self.retrieve(request)
