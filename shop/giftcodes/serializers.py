"""What the gift code routes take and give."""

from typing import Any

from rest_framework import serializers

from collecting.journal.serializers import GoodsField
from shop.giftcodes.issuing import MAX_CODES, MAX_USES
from shop.giftcodes.models import GiftBatch, GiftCode
from shop.serializers import BoughtSerializer


class NewGiftCodesSerializer(serializers.Serializer[Any]):
    goods = GoodsField()
    count = serializers.IntegerField(
        required=False, min_value=1, max_value=MAX_CODES, help_text="By default 1."
    )
    uses = serializers.IntegerField(
        required=False,
        allow_null=True,
        min_value=1,
        max_value=MAX_USES,
        help_text="Players for each code: by default 1; null is any number.",
    )
    code = serializers.CharField(
        required=False, max_length=40, help_text="Your own, in place of a random one."
    )
    name = serializers.CharField(
        required=False, allow_blank=True, max_length=100, help_text="Players see it."
    )
    expires_at = serializers.DateTimeField(required=False, allow_null=True)
    one_per_player = serializers.BooleanField(
        required=False, help_text="A player may redeem only one of them."
    )


class GiftBatchSerializer(serializers.ModelSerializer[GiftBatch]):
    goods = GoodsField()
    count = serializers.IntegerField()
    uses = serializers.IntegerField(allow_null=True)
    redeemed = serializers.IntegerField()
    revoked = serializers.IntegerField()

    class Meta:
        model = GiftBatch
        fields = [
            "id",
            "name",
            "goods",
            "count",
            "uses",
            "one_per_player",
            "redeemed",
            "revoked",
            "expires_at",
            "created_at",
        ]


class IssuedGiftCodesSerializer(GiftBatchSerializer):
    codes = serializers.SerializerMethodField()

    class Meta(GiftBatchSerializer.Meta):
        fields = [*GiftBatchSerializer.Meta.fields, "codes"]

    def get_codes(self, batch: GiftBatch) -> list[str]:
        return list(batch.codes.order_by("id").values_list("code", flat=True))


class GiftCodeSerializer(serializers.ModelSerializer[GiftCode]):
    link = serializers.SerializerMethodField()

    class Meta:
        model = GiftCode
        fields = ["code", "link", "uses", "used", "revoked_at"]

    def get_link(self, code: GiftCode) -> str:
        return str(self.context["request"].build_absolute_uri(code.get_absolute_url()))


class RevocationSerializer(serializers.Serializer[Any]):
    code = serializers.CharField(required=False, max_length=200, help_text="Without it, all of the batch.")


class TypedCodeSerializer(serializers.Serializer[Any]):
    code = serializers.CharField(max_length=200)


class RedemptionSerializer(BoughtSerializer):
    id = serializers.IntegerField()
    name = serializers.CharField()
    goods = GoodsField()
