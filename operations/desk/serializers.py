"""The desk's requests and answers, as REST takes and shows them."""

from typing import Any

from rest_framework import serializers

from collecting.journal.serializers import GoodsField
from collecting.models import Suspension
from operations.desk.mass_grants import MAX_NAMES
from operations.desk.models import MassGrant, Removal


class SuspensionSerializer(serializers.ModelSerializer[Suspension]):
    by = serializers.CharField(source="by.username", read_only=True)

    class Meta:
        model = Suspension
        fields = ["reason", "ends_at", "by", "created_at"]


class DeskPlayerSerializer(serializers.Serializer[Any]):
    player = serializers.CharField(source="wallet.user.username")
    display_name = serializers.CharField(source="wallet.user.shown_name", help_text="Need not be unique.")
    external_id = serializers.CharField(source="wallet.user.external_id", help_text="Empty for an account.")
    balances = serializers.DictField(child=serializers.IntegerField())
    cards = serializers.IntegerField(help_text="Copies.")
    sealed = serializers.IntegerField(help_text="Unopened packs and boxes.")
    joined_at = serializers.DateTimeField(source="wallet.created_at")
    last_active_at = serializers.DateTimeField(source="last_active")
    suspension = SuspensionSerializer(allow_null=True)


class PlayerSearchSerializer(serializers.Serializer[Any]):
    q = serializers.CharField(default="", allow_blank=True, max_length=150, help_text="Part of a name.")
    suspended = serializers.ChoiceField(["true"], required=False, help_text="Only suspended players.")


class ReasonSerializer(serializers.Serializer[Any]):
    reason = serializers.CharField(default="", allow_blank=True, max_length=500, help_text="Players see it.")


class ReversalOrderSerializer(ReasonSerializer):
    partial = serializers.BooleanField(default=False, help_text="Take what is left, if some is gone.")  # type: ignore[assignment]


class RewardReversalOrderSerializer(ReversalOrderSerializer):
    player = serializers.CharField(max_length=150)


class RemovalOrderSerializer(ReversalOrderSerializer):
    goods = GoodsField()
    reason = serializers.CharField(max_length=500, help_text="The player sees it.")


class RemovalSerializer(serializers.ModelSerializer[Removal]):
    player = serializers.CharField(source="wallet.user.username")
    taken = GoodsField()
    missing = GoodsField(help_text="What the player no longer had.")
    by = serializers.CharField(source="by.username")

    class Meta:
        model = Removal
        fields = ["id", "player", "grant", "reward", "taken", "missing", "reason", "by", "created_at"]


class MassGrantSerializer(serializers.ModelSerializer[MassGrant]):
    goods = GoodsField()
    players = serializers.ListField(
        child=serializers.CharField(max_length=150),
        source="names",
        max_length=MAX_NAMES,
        required=False,
        write_only=True,
        help_text="Leave it out to give to every player.",
    )
    by = serializers.CharField(source="by.username", read_only=True)
    progress = serializers.IntegerField(read_only=True, help_text="In percent.")

    class Meta:
        model = MassGrant
        read_only_fields = [
            "id",
            "status",
            "total",
            "given",
            "skipped",
            "taken_back",
            "problem",
            "created_at",
        ]
        fields = [*read_only_fields, "progress", "goods", "reason", "players", "by"]
