"""Reads a binder's filters from a request."""

from typing import Any, cast

from django.http import QueryDict
from django.utils.translation import gettext as _
from rest_framework import serializers

from collecting.attributes import finding
from collecting.binder.contents import SHOWS, Binder, Filters, Pocket
from collecting.binder.index import SORTS
from collecting.display import find_face
from collecting.holdings import owns_everything
from duel.stats import TOP_COST
from guards.refusals import Invalid

# What is imported from the rules was released under this name.
__all__ = [
    "SHOWS",
    "Binder",
    "Filters",
    "FiltersSerializer",
    "Pocket",
    "find_face",
    "owns_everything",
    "read_filters",
]


class FiltersSerializer(serializers.Serializer[Any]):
    q = serializers.CharField(required=False, max_length=300, help_text="Words that a card must all have.")
    set = serializers.CharField(required=False, trim_whitespace=False, help_text="“-” for cards in no set.")
    rarity = serializers.CharField(required=False, trim_whitespace=False)
    cost = serializers.IntegerField(
        required=False, min_value=0, max_value=TOP_COST, help_text=f"{TOP_COST} takes in all dearer cards."
    )
    show = serializers.ChoiceField(list(SHOWS), required=False)
    sort = serializers.CharField(required=False, help_text=f"{', '.join(SORTS)}, {finding.SORT_HELP}")
    attribute = serializers.ListField(
        child=serializers.CharField(), required=False, help_text=finding.CONDITION_HELP
    )

    def validate_sort(self, sort: str) -> str:
        if sort not in SORTS and not finding.is_attribute_sort(sort):
            raise serializers.ValidationError(_("Sort by %s or attribute:NAME.") % ", ".join(SORTS))
        return sort


def read_filters(query: QueryDict, **defaults: str) -> Filters:
    if not query:
        return Filters(**cast(dict[str, Any], defaults))
    asked = FiltersSerializer(
        data={
            name: value for name, value in query.dict().items() if str(value).strip() and name != "attribute"
        }
    )
    if not asked.is_valid():
        raise Invalid.of_fields({name: list(map(str, errors)) for name, errors in asked.errors.items()})
    conditions = finding.read_conditions(query.getlist("attribute"))
    return Filters(**{**defaults, **asked.validated_data, "attribute": conditions})
