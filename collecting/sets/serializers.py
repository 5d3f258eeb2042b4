"""A set as REST takes and shows it. The names are the game file's."""

from copy import copy
from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.plumbing import resolve_type_hint
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from boosters.odds import Odds
from collecting.api.fields import ResourceSerializer
from collecting.models import CardSet
from collecting.sets.editing import MAX_SETS, pack_ids, pack_slugs


class PacksField(serializers.ListField):
    child = serializers.SlugField()

    def to_internal_value(self, data: Any) -> list[int]:
        return pack_ids(self.context["game"], super().to_internal_value(data))

    def to_representation(self, data: Any) -> list[str]:
        return pack_slugs(self.context["game"], data)


class SetSerializer(ResourceSerializer):
    state = serializers.ChoiceField(CardSet.State.choices, read_only=True)
    cards = serializers.IntegerField(
        source="card_count", read_only=True, help_text="That the caller can see."
    )
    spoiled = serializers.ListField(child=serializers.CharField(), required=False, help_text="Card codes.")
    packs = PacksField(
        source="pack_ids", required=False, help_text="Hidden with the set, whatever they hold."
    )

    class Meta:
        model = CardSet
        fields = [
            "name",
            "symbol",
            "icon",
            "state",
            "draft",
            "releases_at",
            "retired",
            "cards",
            "spoiled",
            "packs",
        ]

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        # Ignoring it would make public a set that was meant as a draft.
        states = [None, self.fill(copy(self.instance) or CardSet(), attrs).state]
        if self.initial_data.get("state") not in (*states, self.instance and self.instance.state):
            raise serializers.ValidationError({"state": _("It follows from draft, releases_at and retired.")})
        return attrs


class SetListSerializer(serializers.Serializer[Any]):
    next = serializers.CharField(allow_null=True)
    previous = serializers.CharField(allow_null=True)
    results = SetSerializer(many=True)


class SetOrderSerializer(serializers.Serializer[Any]):
    sets = serializers.ListField(child=serializers.CharField(trim_whitespace=False), max_length=MAX_SETS)


@extend_schema_field(resolve_type_hint(Odds))
class OddsField(serializers.JSONField):
    pass


class PackChangeSerializer(serializers.Serializer[Any]):
    pack = serializers.CharField(source="pack.slug")
    arrives = serializers.BooleanField(help_text="Players cannot see the pack until then.")
    problem = serializers.CharField(help_text="Why it could not be opened afterwards.")
    before = OddsField(allow_null=True)
    after = OddsField(allow_null=True)


class OutlookSerializer(serializers.Serializer[Any]):
    packs = PackChangeSerializer(many=True)
