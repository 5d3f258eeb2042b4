from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from collecting.api.base import PLAYER_PARAMETER, GameEndpoint, Who
from collecting.models import Holding


class HoldingSerializer(serializers.Serializer[Any]):
    code = serializers.CharField(source="card.code")
    name = serializers.CharField(source="card.name")
    rarity = serializers.CharField(source="card.rarity.name")
    set = serializers.CharField(source="card.set")
    retired = serializers.BooleanField(source="card.retired")
    copies = serializers.IntegerField()


class Collection(GameEndpoint):
    readers = Who.PLAYER_OR_SERVER
    queryset = Holding.objects.none()
    ordering = ("card_id",)

    @extend_schema(parameters=[PLAYER_PARAMETER], responses=HoldingSerializer(many=True))
    def get(self, request: Request, game: str) -> Response:
        """The cards that a player holds."""
        held = self.wallet_in_question().holdings.filter(copies__gt=0).select_related("card__rarity")
        return self.get_paginated_response(HoldingSerializer(self.paginate_queryset(held), many=True).data)
