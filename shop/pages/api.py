"""What the shop's pages show, for other programs."""

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema, extend_schema_serializer
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from collecting.api.base import PLAYER_PARAMETER, GameEndpoint, Who
from shop.pages.contents import Contents, Drop, RarityRow, contents, sample_pull
from shop.pages.offers import Promise, promises
from shop.serializers import DealtSerializer


class PromiseSerializer(serializers.Serializer[Promise]):
    tiers = serializers.ListField(source="tier_names", child=serializers.CharField())
    dry = serializers.IntegerField(help_text="Packs opened since the last one with such a card.")
    packs_left = serializers.IntegerField(
        allow_null=True,
        help_text="One comes within this many packs. Null if the rule only improves the odds.",
    )


@extend_schema_serializer(component_name="PityProgress")  # a generated client would confuse it with `pity`
class PitySerializer(serializers.Serializer[object]):
    pity = PromiseSerializer(many=True)


class Pity(GameEndpoint):
    readers = Who.PLAYER_OR_SERVER

    @extend_schema(parameters=[PLAYER_PARAMETER], responses=PitySerializer)
    def get(self, request: Request, game: str, pack: str) -> Response:
        """How far a player is from each of a pack's pity rules."""
        pack_type = get_object_or_404(self.game.pack_types, slug=pack)
        return Response(PitySerializer({"pity": promises(pack_type, self.wallet_in_question())}).data)


class RarityRowSerializer(serializers.Serializer[RarityRow]):
    name = serializers.CharField(source="rarity.name")
    chance_per_card = serializers.FloatField(allow_null=True, help_text="From 0 to 1, in a by-chance pack.")
    per_pack = serializers.FloatField(help_text="The mean number of cards in a pack.")
    total = serializers.IntegerField(help_text="Different cards that can drop.")


class DropSerializer(serializers.Serializer[Drop]):
    code = serializers.CharField(source="face.code")
    name = serializers.CharField(source="face.name")
    rarity = serializers.CharField(source="face.rarity.name")
    copies = serializers.IntegerField(allow_null=True, help_text="Null for a visitor and for the creator.")


class ContentsSerializer(serializers.Serializer[Contents]):
    rarities = RarityRowSerializer(source="rows", many=True)
    cards = DropSerializer(many=True)


class PackContents(GameEndpoint):
    readers = Who.ANYONE

    @extend_schema(responses=ContentsSerializer)
    def get(self, request: Request, game: str, pack: str) -> Response:
        """A pack's rarities, and every card that it can drop, rarest first."""
        pack_type = get_object_or_404(self.game.pack_types, slug=pack)
        wallet = self.wallet if request.user.is_authenticated else None
        return Response(ContentsSerializer(contents(self.game, pack_type, wallet)).data)


class SampleSerializer(serializers.Serializer[object]):
    cards = DealtSerializer(many=True)


class Preview(GameEndpoint):
    writers = Who.DESIGNER
    changes_nothing = True

    @extend_schema(request=None, responses=SampleSerializer)
    def post(self, request: Request, game: str, pack: str) -> Response:
        """A sample pull for the creator. It costs nothing and changes no collection."""
        pack_type = get_object_or_404(self.game.pack_types, slug=pack)
        return Response({"cards": [card.to_json() for card in sample_pull(pack_type)]})
