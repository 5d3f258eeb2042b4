"""The shapes of the shop's requests and answers.

Packs and openings are written by plain functions, since a serializer would take longer than the opening
itself; their serializers describe them for OpenAPI, and a test holds the two together.
"""

from typing import Any

from rest_framework import serializers

from collecting.journal.currencies import balances_of
from collecting.journal.serializers import GoodsField
from collecting.models import Wallet
from guards import limits
from shop.models import Grant, Opening, Sealed
from shop.opening import MAX_CLIENT_SEED

Shape = serializers.Serializer[Any]


def sealed_json(sealed: Sealed) -> dict[str, Any]:
    product = sealed.product
    return {
        "id": sealed.pk,
        "kind": sealed.kind,
        "slug": product.slug,
        "name": product.name,
        "commitment": sealed.commitment,
    }


def wallet_json(wallet: Wallet, sealed: list[Sealed]) -> dict[str, Any]:
    """Describe a wallet after an action, with the packs that the action gave."""
    return {
        "balance": wallet.balance,
        "balances": balances_of(wallet),
        "sealed": list(map(sealed_json, sealed)),
    }


def opening_json(opening: Opening) -> dict[str, Any]:
    return {
        "id": opening.pk,
        "sealed": opening.sealed_id,
        "pack": opening.pack_slug,
        "pack_name": opening.pack_name,
        "opened_at": opening.opened_at,
        "cards": opening.cards,
    }


class SealedSerializer(Shape):
    id = serializers.IntegerField()
    kind = serializers.ChoiceField(["pack", "box"])
    slug = serializers.CharField()
    name = serializers.CharField()
    commitment = serializers.CharField(allow_null=True, help_text="The SHA-256 of a pack's secret seed.")

    def to_representation(self, instance: Sealed) -> dict[str, Any]:
        return sealed_json(instance)


class DealtSerializer(Shape):
    code = serializers.CharField()
    name = serializers.CharField()
    rarity = serializers.CharField()
    tier = serializers.CharField()
    reveal = serializers.ChoiceField(["normal", "special", "epic"])
    mark = serializers.ChoiceField(["new", "max"], allow_null=True)
    refund = serializers.IntegerField(help_text="Paid instead of a copy past the maximum.")


class OpeningSerializer(Shape):
    id = serializers.IntegerField()
    sealed = serializers.IntegerField()
    pack = serializers.CharField()
    pack_name = serializers.CharField()
    opened_at = serializers.DateTimeField()
    cards = DealtSerializer(many=True)

    def to_representation(self, instance: Opening) -> dict[str, Any]:
        return opening_json(instance)


class ProductSerializer(Shape):
    pack = serializers.SlugField(required=False)
    box = serializers.SlugField(required=False)
    quantity = serializers.IntegerField(default=1, min_value=1, max_value=limits.MAX_QUANTITY)


class OrderSerializer(ProductSerializer):
    offer = serializers.SlugField(required=False)
    expected_cost = serializers.IntegerField(
        required=False, allow_null=True, min_value=0, help_text="The cost of one, as the player was shown it."
    )


class BoughtSerializer(Shape):
    balance = serializers.IntegerField(help_text="In the main currency.")
    balances = serializers.DictField(child=serializers.IntegerField(), help_text="By currency code.")
    sealed = SealedSerializer(many=True)


class OpenSerializer(Shape):
    sealed = serializers.ListField(
        child=serializers.IntegerField(), min_length=1, max_length=limits.MAX_OPENED_AT_ONCE
    )
    client_seed = serializers.CharField(
        default="", allow_blank=True, trim_whitespace=False, max_length=MAX_CLIENT_SEED
    )


class OutcomeSerializer(BoughtSerializer):
    openings = OpeningSerializer(many=True)


class GiftSerializer(ProductSerializer):
    player = serializers.CharField(max_length=150)
    currency = serializers.IntegerField(required=False, min_value=1, max_value=limits.MAX_AMOUNT)
    card = serializers.CharField(required=False, max_length=100)
    goods = GoodsField(required=False, help_text="In place of currency, pack, box, card and quantity.")
    reason = serializers.CharField(default="", allow_blank=True, max_length=500)


class GrantSerializer(serializers.ModelSerializer[Grant]):
    player = serializers.CharField(source="wallet.user.username")
    pack = serializers.CharField(source="pack_type.slug", allow_null=True)
    box = serializers.CharField(source="box.slug", allow_null=True)
    card = serializers.CharField(source="card.code", allow_null=True)
    goods = GoodsField(source="as_goods")

    class Meta:
        model = Grant
        fields = [
            "id",
            "player",
            "currency",
            "pack",
            "box",
            "card",
            "quantity",
            "goods",
            "reason",
            "created_at",
        ]


class GrantedSerializer(GrantSerializer, BoughtSerializer):
    class Meta(GrantSerializer.Meta):
        fields = [*GrantSerializer.Meta.fields, "balance", "balances", "sealed"]
