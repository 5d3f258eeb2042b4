from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from collecting.api.base import GameEndpoint
from guards.limits import MAX_QUANTITY
from shop.crafting.crafting import craft
from shop.crafting.scrapping import scrap, scrap_spares
from shop.models import Craft


class CopiesSerializer(serializers.Serializer[Any]):
    card = serializers.CharField(max_length=100, trim_whitespace=False, help_text="Its code.")
    quantity = serializers.IntegerField(default=1, min_value=1, max_value=MAX_QUANTITY)


class CraftOrderSerializer(CopiesSerializer):
    expected_cost = serializers.IntegerField(required=False, help_text="Of one copy.")


class ScrapOrderSerializer(CopiesSerializer):
    expected_refund = serializers.IntegerField(required=False, help_text="For one copy.")
    expected_copies = serializers.IntegerField(required=False, help_text="The copies held, as last seen.")
    break_decks = serializers.BooleanField(default=False, help_text="Go ahead though a saved deck needs it.")


class SparesOrderSerializer(serializers.Serializer[Any]):
    expected_refund = serializers.IntegerField(required=False, help_text="In all.")
    expected_copies = serializers.IntegerField(required=False, help_text="In all.")


class CraftedCardSerializer(serializers.Serializer[Any]):
    code = serializers.CharField(source="face.code")
    name = serializers.CharField(source="face.name")
    copies = serializers.IntegerField(help_text="Negative when scrapped.")
    amount = serializers.IntegerField(help_text="The change of balance.")
    owned = serializers.IntegerField(help_text="Copies held afterwards.")


class CraftedSerializer(serializers.Serializer[Any]):
    balance = serializers.IntegerField(source="wallet.balance")
    cards = CraftedCardSerializer(source="changes", many=True)


class CraftSerializer(serializers.ModelSerializer[Craft]):
    card = serializers.CharField(source="card.code")

    class Meta:
        model = Craft
        fields = ["id", "card", "copies", "amount", "created_at"]


class Crafts(mixins.ListModelMixin, GameEndpoint):
    serializer_class = CraftSerializer
    queryset = Craft.objects.none()

    def get_queryset(self) -> QuerySet[Craft]:
        return self.wallet.crafts.select_related("card")

    def get(self, request: Request, game: str) -> Response:
        """Lists what the caller has crafted and scrapped, newest first."""
        return self.list(request)

    @extend_schema(request=CraftOrderSerializer, responses={201: CraftedSerializer})
    def post(self, request: Request, game: str) -> Response:
        """Crafts copies of a card, at its rarity's price."""
        outcome = craft(self.game, self.user, **self.valid(CraftOrderSerializer))
        return Response(CraftedSerializer(outcome).data, 201)


class Scraps(GameEndpoint):
    @extend_schema(request=ScrapOrderSerializer, responses={201: CraftedSerializer})
    def post(self, request: Request, game: str) -> Response:
        """Scraps copies of a card. `needed_by_deck` names the saved decks that would be left short."""
        outcome = scrap(self.game, self.user, **self.valid(ScrapOrderSerializer))
        return Response(CraftedSerializer(outcome).data, 201)


class SpareScraps(GameEndpoint):
    @extend_schema(request=SparesOrderSerializer, responses={201: CraftedSerializer})
    def post(self, request: Request, game: str) -> Response:
        """Scraps every copy that `collection/spares/` lists."""
        outcome = scrap_spares(self.game, self.user, **self.valid(SparesOrderSerializer))
        return Response(CraftedSerializer(outcome).data, 201)
