"""Offers as REST takes and shows them."""

from typing import Any

from django.utils import timezone
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from collecting.api.fields import ResourceSerializer
from collecting.editing.goods_parts import problem_of
from collecting.journal.serializers import GoodsField
from collecting.models.sales import TERMS
from shop.offers.models import Offer
from shop.offers.terms import availability


class AvailabilitySerializer(serializers.Serializer[Any]):
    in_stock = serializers.IntegerField(allow_null=True, help_text="Null: no limit.")
    for_player = serializers.IntegerField(allow_null=True, help_text="Null: no limit, or no player.")
    resets_at = serializers.DateTimeField(allow_null=True, help_text="When the player's limit starts afresh.")


class OfferSerializer(ResourceSerializer):
    goods = GoodsField()
    on_sale = serializers.SerializerMethodField()
    left = serializers.SerializerMethodField()

    class Meta:
        model = Offer
        fields = [
            "slug",
            "name",
            "description",
            "cost",
            "currency",
            "old_cost",
            "goods",
            *TERMS,
            "on_sale",
            "left",
        ]

    def get_on_sale(self, offer: Offer) -> bool:
        return offer.in_season(timezone.now()) and not problem_of(offer)

    @extend_schema_field(AvailabilitySerializer)
    def get_left(self, offer: Offer) -> Any:
        return AvailabilitySerializer(availability(offer, self.context.get("wallet"), timezone.now())).data


class WelcomeSerializer(serializers.Serializer[Any]):
    goods = GoodsField(allow_empty=True)
