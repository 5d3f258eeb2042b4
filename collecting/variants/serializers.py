"""What REST takes and gives about variants."""

from typing import Any

from rest_framework import serializers

from collecting.api.fields import PartNamed, ResourceSerializer
from collecting.editing.variants import inherit
from collecting.models import Card, Rarity

VARIANT_FIELDS = ["variant_of", "variant", "finish", "max_copies", "refund", "craft_cost"]


class VariantFields(ResourceSerializer):
    """The part of a card's serializer that lets a new variant give only what differs from its base."""

    variant_of = PartNamed(
        "code",
        queryset=Card.with_retired.all(),
        required=False,
        allow_null=True,
        help_text="Its base card's code. What a new variant leaves out, even its name, is its base's.",
    )

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, dict) and data.get("variant_of"):
            self.fields["name"].required = self.fields["rarity"].required = False
        return super().to_internal_value(data)

    def fill(self, row: Any, values: dict[str, Any]) -> Any:
        if row.pk is None and values.get("variant_of"):
            inherit(row, values["variant_of"])
        return super().fill(row, values)


class NewVariantsSerializer(serializers.Serializer[Any]):
    set = serializers.CharField(default="", allow_blank=True, max_length=200, help_text="Empty: every card.")
    variant = serializers.CharField(default="Foil", max_length=100)
    finish = serializers.ChoiceField(Rarity.Finish.choices, default="foil")
    price_factor = serializers.IntegerField(
        default=1, min_value=1, max_value=1000, help_text="Multiplies the refund and the craft cost."
    )
    max_copies = serializers.IntegerField(default=None, allow_null=True, min_value=1)
    chance = serializers.DecimalField(
        9, 6, default=None, allow_null=True, min_value=0, max_value=100, help_text="A percentage, for packs."
    )


class MadeVariantsSerializer(serializers.Serializer[Any]):
    cards = serializers.IntegerField(help_text="How many were made.")
    packs = serializers.ListField(child=serializers.CharField(), help_text="Those given the chance.")
