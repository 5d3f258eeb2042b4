"""Serializer parts that the game's resources share."""

from decimal import Decimal
from typing import Any, cast

from django.db import models
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from boosters.exact import as_decimal, millionths
from boosters.validation import did_you_mean
from collecting.models.fields import storable_attributes
from guards import images


@extend_schema_field({"type": "number", "minimum": 0, "maximum": 100})
class PercentField(serializers.Field[int, Any, Decimal, Any]):
    def to_internal_value(self, data: Any) -> int:
        if not isinstance(data, int | str | Decimal):
            raise serializers.ValidationError("It must be a number.")
        try:
            return millionths(data)
        except ValueError as error:
            raise serializers.ValidationError(str(error)) from error

    def to_representation(self, value: int) -> Decimal:
        return as_decimal(value)


@extend_schema_field({"type": "string"})
class PictureField(serializers.Field[Any, Any, str | None, Any]):
    def __init__(self, **options: Any) -> None:
        about = "Send a PNG, JPEG or WebP as a base64 data: URI, or null to remove it. Reads as an address."
        super().__init__(required=False, allow_null=True, help_text=about)

    def run_validation(self, data: Any = serializers.empty) -> Any:
        return super().run_validation(data) or ""

    def to_internal_value(self, data: Any) -> Any:
        current = getattr(self.parent.instance, str(self.source), None)
        if current and data == current.url:  # a client sent back what it read
            return current
        return images.from_data_uri(str(data)) if data else ""

    def to_representation(self, value: images.Picture) -> str | None:
        return value.url or None


class AttributesField(serializers.DictField):
    def to_internal_value(self, data: Any) -> Any:
        return storable_attributes(super().to_internal_value(data))


class PartNamed(serializers.SlugRelatedField[Any]):
    """A part of the game in the address, by its name or slug."""

    def get_queryset(self) -> models.QuerySet[Any]:
        parts = cast("models.QuerySet[Any]", super().get_queryset())
        return parts.filter(game=self.context["game"])


class ResourceSerializer(serializers.ModelSerializer[Any]):
    """A serializer that only reads and shows fields. The rules are collecting.editing's."""

    serializer_field_mapping = {
        **serializers.ModelSerializer.serializer_field_mapping,
        images.PictureField: PictureField,
    }

    def to_internal_value(self, data: Any) -> Any:
        # Ignoring a misspelt key would save something other than what was meant.
        if isinstance(data, dict) and (unknown := [key for key in data if key not in self.fields]):
            raise serializers.ValidationError(
                {key: [f"Unknown field.{did_you_mean(key, self.fields)}"] for key in unknown[:20]}
            )
        if isinstance(data, dict):  # as in the game file, null is as good as empty text
            blank = {name for name, field in self.fields.items() if getattr(field, "allow_blank", False)}
            data = {key: "" if value is None and key in blank else value for key, value in data.items()}
        return super().to_internal_value(data)

    def edited(self) -> Any:
        """Return the row, new or stored, with the request's values. It is not saved yet."""
        self.is_valid(raise_exception=True)
        model: Any = self.Meta.model
        return self.fill(self.instance or model(), self.validated_data)

    def fill(self, row: Any, values: dict[str, Any]) -> Any:
        for name, value in values.items():
            setattr(row, name, value)
        return row
