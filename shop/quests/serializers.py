"""Quests as REST takes and shows them."""

from typing import Any

from django.utils import timezone
from rest_framework import serializers

from collecting.api.fields import ResourceSerializer
from collecting.journal.serializers import GoodsField
from guards import limits
from shop.quests.models import QUEST_FIELDS, Quest
from shop.quests.standing import Standing, standings


class QuestSerializer(ResourceSerializer):
    goods = GoodsField()
    progress = serializers.IntegerField(read_only=True, default=0)
    done = serializers.BooleanField(read_only=True, default=False)
    resets_at = serializers.DateTimeField(read_only=True, allow_null=True, default=None)

    class Meta:
        model = Quest
        fields = [*QUEST_FIELDS, "progress", "done", "resets_at"]

    def to_representation(self, instance: Quest) -> dict[str, Any]:
        standing = self._standing(instance)
        resets_at = standing.resets_at and self.fields["resets_at"].to_representation(standing.resets_at)
        own = {
            "count": standing.count,
            "progress": standing.progress,
            "done": standing.done,
            "resets_at": resets_at,
        }
        return super().to_representation(instance) | own

    def _standing(self, quest: Quest) -> Standing:
        """Return the player's standing, read once for a whole list."""
        if "standings" not in self.context:
            quests, game = self.parent.instance if self.parent else [quest], self.context["game"]
            found = standings(game, self.context.get("wallet"), quests or (), timezone.now())
            self.context["standings"] = {each.quest.pk: each for each in found}
        standing: Standing = self.context["standings"][quest.pk]
        return standing


class ProgressReportSerializer(serializers.Serializer[Any]):
    player = serializers.CharField(max_length=150)
    amount = serializers.IntegerField(
        required=False, min_value=1, max_value=limits.MAX_COPIES, help_text="By default 1."
    )
