"""Goods and journal entries as REST takes and shows them."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from collecting.journal.goods import Goods, check_goods
from collecting.models import JournalEntry
from collecting.sets.goods import without_hidden


def _counts(help_text: str) -> serializers.DictField:
    return serializers.DictField(child=serializers.IntegerField(), required=False, help_text=help_text)


class GoodsSerializer(serializers.Serializer[Any]):
    """Describes goods for OpenAPI. `GoodsField` reads them."""

    currency = _counts("By code. The game's first currency is “main”.")
    cards = _counts("By code.")
    packs = _counts("By slug.")
    boxes = _counts("By slug.")
    decks = serializers.ListField(child=serializers.CharField(), required=False, help_text="The creator's.")


@extend_schema_field(GoodsSerializer)
class GoodsField(serializers.Field[Goods, Any, Goods, Any]):
    """Goods that the game in the serializer's context has."""

    def __init__(self, *, allow_empty: bool = False, **options: Any) -> None:
        self.allow_empty = allow_empty
        super().__init__(**options)

    def to_internal_value(self, data: Any) -> Goods:
        return check_goods(
            self.context["game"], data, self.field_name or "goods", allow_empty=self.allow_empty
        )

    def to_representation(self, value: Goods) -> Goods:
        game = self.context.get("game")
        return without_hidden(game, value) if game else value


class JournalEntrySerializer(serializers.ModelSerializer[JournalEntry]):
    """Needs `changes` set on each entry. `label` is the kind for people, and `source_id` the cause's id."""

    changes = GoodsField(help_text="With signed numbers.")

    class Meta:
        model = JournalEntry
        fields = ["id", "kind", "label", "source_id", "note", "at", "changes"]
