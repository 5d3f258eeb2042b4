"""The desk's REST routes. A server key may read players; the rest is for the owner and support."""

from typing import Any

from django.db.models import QuerySet
from django.http import FileResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import mixins
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.players import find_player
from collecting.api.base import GameEndpoint, Who
from collecting.models import Wallet
from collecting.suspensions import suspension_of
from guards.background import enqueue
from guards.refusals import NotFound
from operations.desk import mass_grants, players, removals, serializers, suspending
from operations.desk.models import MassGrant, Removal
from operations.desk.serializers import DeskPlayerSerializer, MassGrantSerializer, RemovalSerializer
from operations.desk.tasks import work_on_mass_grant
from shop.models import Grant


class DeskEndpoint(GameEndpoint):
    readers = writers = Who.SUPPORT


class PlayersEndpoint(DeskEndpoint):
    readers = Who.SUPPORT_OR_SERVER
    serializer_class = DeskPlayerSerializer
    queryset = Wallet.objects.none()
    ordering = ("id",)

    def get_queryset(self) -> QuerySet[Wallet]:
        asked = serializers.PlayerSearchSerializer(data=self.request.query_params)
        asked.is_valid(raise_exception=True)
        values = asked.validated_data
        return players.search(self.game, values["q"], only_suspended="suspended" in values)


class Players(PlayersEndpoint):
    @extend_schema(parameters=[serializers.PlayerSearchSerializer], responses=DeskPlayerSerializer(many=True))
    def get(self, request: Request, game: str) -> Response:
        """List the game's players, in the order in which they joined."""
        page = players.sum_up(self.game, self.paginate_queryset(self.get_queryset()) or ())
        return self.get_paginated_response(DeskPlayerSerializer(page, many=True).data)


class PlayerExport(PlayersEndpoint):
    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        return super().perform_content_negotiation(request, force=True)  # so that it may accept text/csv

    @extend_schema(
        parameters=[serializers.PlayerSearchSerializer], responses={(200, "text/csv"): OpenApiTypes.BINARY}
    )
    def get(self, request: Request, game: str) -> FileResponse:
        """Download the game's players as a CSV file."""
        return players.csv_download(self.game, self.get_queryset())


class OnePlayer(PlayersEndpoint):
    def get(self, request: Request, game: str, name: str) -> Response:
        """Show one player. Their journal, collection and the rest are on those routes, with ?player=."""
        [player] = players.sum_up(self.game, [players.wallet_named(self.game, name)])
        return Response(DeskPlayerSerializer(player).data)


class PlayerSuspension(DeskEndpoint):
    readers = Who.SUPPORT_OR_SERVER
    serializer_class = serializers.SuspensionSerializer

    def get(self, request: Request, game: str, name: str) -> Response:
        """Show the player's suspension, if one is in force."""
        if suspension := suspension_of(self.game, players.wallet_named(self.game, name).user):
            return Response(self.get_serializer(suspension).data)
        raise NotFound(_("%s is not suspended.") % name)

    def put(self, request: Request, game: str, name: str) -> Response:
        """Suspend the player from this game, or change the reason or the end."""
        asked = self.valid(self.serializer_class)
        suspension = suspending.suspend(
            self.game, find_player(name, "name", game=self.game), self.user, **asked
        )
        return Response(self.get_serializer(suspension).data)

    def delete(self, request: Request, game: str, name: str) -> Response:
        """Lift the player's suspension."""
        suspending.lift(self.game, players.wallet_named(self.game, name).user, self.user)
        return Response(status=204)


class Removals(mixins.ListModelMixin, DeskEndpoint):
    serializer_class = RemovalSerializer
    queryset = Removal.objects.none()

    def get_queryset(self) -> QuerySet[Removal]:
        wallet = players.wallet_named(self.game, self.kwargs["name"])
        return wallet.removals.select_related("by")

    def get(self, request: Request, game: str, name: str) -> Response:
        """List what was taken from the player, reversals included, newest first."""
        return self.list(request)

    @extend_schema(request=serializers.RemovalOrderSerializer, responses={201: RemovalSerializer})
    def post(self, request: Request, game: str, name: str) -> Response:
        """Take goods from the player."""
        player = players.wallet_named(self.game, name).user
        asked = self.valid(serializers.RemovalOrderSerializer)
        return Response(
            RemovalSerializer(removals.take_goods(self.game, player, by=self.user, **asked)).data, 201
        )


class GrantReversal(DeskEndpoint):
    @extend_schema(request=serializers.ReversalOrderSerializer, responses={201: RemovalSerializer})
    def post(self, request: Request, game: str, pk: int) -> Response:
        """Take a grant back, once. A refusal says what is `left` and what is `missing`."""
        grant = get_object_or_404(Grant, wallet__game=self.game, pk=pk)
        asked = self.valid(serializers.ReversalOrderSerializer)
        return Response(RemovalSerializer(removals.reverse(self.game, grant, self.user, **asked)).data, 201)


class RewardReversal(DeskEndpoint):
    reads_player_itself = True

    @extend_schema(request=serializers.RewardReversalOrderSerializer, responses={201: RemovalSerializer})
    def post(self, request: Request, game: str, pk: int) -> Response:
        """Take back one player's reward for this match, paid or pending, once."""
        asked = self.valid(serializers.RewardReversalOrderSerializer)
        reward = get_object_or_404(players.wallet_named(self.game, asked.pop("player")).rewards, match__id=pk)
        return Response(RemovalSerializer(removals.reverse(self.game, reward, self.user, **asked)).data, 201)


class MassGrantEndpoint(DeskEndpoint):
    serializer_class = MassGrantSerializer
    queryset = MassGrant.objects.none()

    def get_queryset(self) -> QuerySet[MassGrant]:
        return MassGrant.objects.filter(game=self.game).select_related("by").defer("wallet_ids")

    def accepted(self, job: MassGrant) -> Response:
        enqueue(work_on_mass_grant, job.pk)
        return Response(MassGrantSerializer(job).data, 202)


class MassGrants(mixins.ListModelMixin, MassGrantEndpoint):
    def get(self, request: Request, game: str) -> Response:
        """List the game's mass grants with their progress, newest first."""
        return self.list(request)

    @extend_schema(responses={202: MassGrantSerializer})
    def post(self, request: Request, game: str) -> Response:
        """Have the worker give goods to every player, or to those listed, once each."""
        return self.accepted(mass_grants.start(self.game, by=self.user, **self.valid(MassGrantSerializer)))


class OneMassGrant(mixins.RetrieveModelMixin, MassGrantEndpoint):
    def get(self, request: Request, **route: Any) -> Response:
        """Show how far a mass grant has come."""
        return self.retrieve(request)


class MassGrantStop(MassGrantEndpoint):
    @extend_schema(request=None)
    def post(self, request: Request, **route: Any) -> Response:
        """Give to nobody more. Those who have their share keep it."""
        return Response(MassGrantSerializer(mass_grants.stop(self.get_object(), self.user)).data)


class MassGrantReversal(MassGrantEndpoint):
    @extend_schema(request=serializers.ReasonSerializer, responses={202: MassGrantSerializer})
    def post(self, request: Request, **route: Any) -> Response:
        """Have the worker take back what is left of every player's share."""
        asked = self.valid(serializers.ReasonSerializer)
        return self.accepted(mass_grants.reverse_all(self.get_object(), self.user, **asked))
