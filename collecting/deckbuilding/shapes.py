"""What the deck routes take and give."""

from typing import Any

from rest_framework import serializers

from collecting.deckbuilding import limits
from collecting.deckbuilding.judging import FAULT_CODES


class DraftSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(required=False, max_length=limits.MAX_NAME)
    cards = serializers.DictField(
        child=serializers.IntegerField(min_value=0, max_value=limits.MAX_CARDS),
        required=False,
        help_text="{card code: copies}. Replaces the deck's cards.",
    )


class DeckFaultSerializer(serializers.Serializer[Any]):
    code = serializers.CharField(help_text=f"One of {', '.join(FAULT_CODES)}.")
    detail = serializers.CharField()
    card = serializers.CharField(allow_null=True)
    allowed = serializers.IntegerField(allow_null=True, help_text="Copies of that card that could stay.")


class PlayerDeckSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(source="deck.pk")
    name = serializers.CharField(source="deck.name")
    cards = serializers.DictField(child=serializers.IntegerField(), source="deck.cards")
    size = serializers.IntegerField()
    playable = serializers.BooleanField()
    faults = DeckFaultSerializer(many=True)
    updated_at = serializers.DateTimeField(source="deck.updated_at")
