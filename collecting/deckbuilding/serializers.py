"""What the deck routes take and give."""

from typing import Any

from rest_framework import serializers

from collecting.deckbuilding import limits
from collecting.deckbuilding.figures import cost_curve
from collecting.deckbuilding.validation import FAULT_CODES, Verdict, sideboard_of


class DeckDraftSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(required=False, max_length=limits.MAX_NAME)
    cards = serializers.DictField(
        child=serializers.IntegerField(min_value=0, max_value=limits.MAX_CARDS),
        required=False,
        help_text="{card code: copies}. Replaces the deck's cards.",
    )
    sideboard = serializers.DictField(
        child=serializers.IntegerField(min_value=0, max_value=limits.MAX_CARDS),
        required=False,
        help_text="Likewise, in a game that has sideboards.",
    )


class PastedDeckSerializer(serializers.Serializer[Any]):
    text = serializers.CharField(max_length=limits.MAX_TEXT, trim_whitespace=False)
    name = serializers.CharField(default="", allow_blank=True, max_length=limits.MAX_NAME)
    skip_unknown = serializers.BooleanField(default=False, help_text="Leave out lines that name no card.")


class DecklistSerializer(serializers.Serializer[Any]):
    text = serializers.CharField()


class DeckChangeSerializer(serializers.Serializer[Any]):
    card = serializers.CharField(max_length=100, trim_whitespace=False, help_text="Its code.")
    change = serializers.IntegerField(default=1, min_value=-limits.MAX_CARDS, max_value=limits.MAX_CARDS)
    sideboard = serializers.BooleanField(default=False, help_text="Change the sideboard, not the main deck.")
    move = serializers.BooleanField(default=False, help_text="Move the copies between the two.")


class DeckFaultSerializer(serializers.Serializer[Any]):
    code = serializers.CharField(help_text=f"One of {', '.join(FAULT_CODES)}.")
    detail = serializers.CharField()
    card = serializers.CharField(allow_null=True)
    allowed = serializers.IntegerField(allow_null=True, help_text="Copies of that card that could stay.")


class PlayerDeckSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(source="deck.pk")
    name = serializers.CharField(source="deck.name")
    cards = serializers.DictField(child=serializers.IntegerField(), source="deck.cards")
    sideboard = serializers.SerializerMethodField()
    size = serializers.IntegerField()
    playable = serializers.BooleanField()
    faults = DeckFaultSerializer(many=True)
    updated_at = serializers.DateTimeField(source="deck.updated_at")
    curve = serializers.SerializerMethodField(help_text="How many cards cost 0, 1, 2 and so on in a duel.")

    def get_sideboard(self, verdict: Verdict) -> dict[str, int]:
        return sideboard_of(self.context["game"], verdict.deck)

    def get_curve(self, verdict: Verdict) -> list[int]:
        return cost_curve(self.context["game"], verdict.deck.cards)
