"""What the shop's pages show, for other programs."""

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from collecting.api.base import PLAYER_PARAMETER, GameEndpoint, Who
from shop.pages.offers import Promise, promises


class PromiseSerializer(serializers.Serializer[Promise]):
    tiers = serializers.ListField(source="tier_names", child=serializers.CharField())
    dry = serializers.IntegerField(help_text="Packs opened since the last one with such a card.")
    packs_left = serializers.IntegerField(
        allow_null=True,
        help_text="One comes within this many packs. Null if the rule only improves the odds.",
    )


class PitySerializer(serializers.Serializer[object]):
    pity = PromiseSerializer(many=True)


class Pity(GameEndpoint):
    readers = Who.PLAYER_OR_SERVER

    @extend_schema(parameters=[PLAYER_PARAMETER], responses=PitySerializer)
    def get(self, request: Request, game: str, pack: str) -> Response:
        """How far a player is from each of a pack's pity rules."""
        pack_type = get_object_or_404(self.game.pack_types, slug=pack)
        return Response(PitySerializer({"pity": promises(pack_type, self.wallet_in_question())}).data)
