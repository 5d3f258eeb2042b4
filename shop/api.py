"""REST routes for buying, granting and opening."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import mixins
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.players import find_player
from collecting.api.base import GameEndpoint, Who
from shop import serializers
from shop.granting import grant
from shop.models import Grant, Opening, Sealed
from shop.offers.selling import place_order
from shop.opening import open_sealed


class Purchases(GameEndpoint):
    @extend_schema(request=serializers.OrderSerializer, responses={201: serializers.BoughtSerializer})
    def post(self, request: Request, game: str) -> Response:
        """Buys packs, boxes or an offer. Packs and boxes stay sealed until opened."""
        wallet, sealed = place_order(self.game, self.user, **self.valid(serializers.OrderSerializer))
        return Response(serializers.wallet_json(wallet, sealed), 201)


class SealedList(mixins.ListModelMixin, GameEndpoint):
    serializer_class = serializers.SealedSerializer
    queryset = Sealed.objects.none()
    ordering = ("id",)

    def get_queryset(self) -> QuerySet[Sealed]:
        sealed = self.wallet.sealed.filter(opened_at=None).prefetch_related("pack_type", "box")
        if slug := self.request.query_params.get("pack"):
            return sealed.filter(pack_type__slug=slug, box=None)
        return sealed

    @extend_schema(parameters=[OpenApiParameter("pack", description="Only packs of this slug.")])
    def get(self, request: Request, game: str) -> Response:
        """The caller's unopened packs and boxes, oldest first."""
        return self.list(request)


class OwnOpenings(GameEndpoint):
    serializer_class = serializers.OpeningSerializer
    queryset = Opening.objects.none()

    def get_queryset(self) -> QuerySet[Opening]:
        return self.wallet.openings.defer("state")


class Openings(mixins.ListModelMixin, OwnOpenings):
    def get(self, request: Request, game: str) -> Response:
        """The caller's opened packs, newest first."""
        return self.list(request)

    @extend_schema(request=serializers.OpenSerializer, responses={201: serializers.OutcomeSerializer})
    def post(self, request: Request, game: str) -> Response:
        """Opens sealed packs and boxes, all or none. The cards are in the collection once this answers."""
        asked = self.valid(serializers.OpenSerializer)
        wallet, openings, sealed = open_sealed(self.game, self.user, asked["sealed"], asked["client_seed"])
        opened = [serializers.opening_json(opening) for opening in openings]
        return Response({**serializers.wallet_json(wallet, sealed), "openings": opened}, 201)


class OneOpening(mixins.RetrieveModelMixin, OwnOpenings):
    def get(self, request: Request, **route: Any) -> Response:
        """One opened pack."""
        return self.retrieve(request)


class Grants(mixins.ListModelMixin, GameEndpoint):
    readers, writers = Who.SUPPORT, Who.SUPPORT_OR_SERVER
    reads_player_itself = True
    serializer_class = serializers.GrantSerializer
    queryset = Grant.objects.none()

    def get_queryset(self) -> QuerySet[Grant]:
        grants = Grant.objects.filter(wallet__game=self.game).select_related("wallet__user")
        if name := self.request.query_params.get("player"):
            grants = grants.filter(wallet__user=find_player(name, active_only=False, game=self.game))
        return grants.prefetch_related("pack_type", "box", "card")

    @extend_schema(parameters=[OpenApiParameter("player", description="Only the grants to this player.")])
    def get(self, request: Request, game: str) -> Response:
        """The game's grants, newest first."""
        return self.list(request)

    @extend_schema(request=serializers.GiftSerializer, responses={201: serializers.GrantedSerializer})
    def post(self, request: Request, game: str) -> Response:
        """Gives a player currency, packs, boxes, cards or decks."""
        gift = self.valid(serializers.GiftSerializer)
        player = find_player(gift.pop("player"), game=self.game)
        made, wallet, sealed = grant(self.game, player, by=None if self.server_key else self.user, **gift)
        return Response(
            {**serializers.GrantSerializer(made).data, **serializers.wallet_json(wallet, sealed)}, 201
        )
