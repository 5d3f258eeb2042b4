"""What every operation in the OpenAPI document shares: problem documents and the idempotency key."""

from typing import Any

from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiParameter
from rest_framework import serializers

from guards.problems import PROBLEM_TYPE


class ProblemSerializer(serializers.Serializer[Any]):
    type = serializers.CharField()
    title = serializers.CharField()
    status = serializers.IntegerField()
    code = serializers.CharField(help_text="Stable; tell refusals apart by this.")
    detail = serializers.CharField(help_text="A sentence for the player.")


class Schema(AutoSchema):
    def get_override_parameters(self) -> list[Any]:
        if self.method != "POST":
            return []
        about = "The same key and body replays the first answer; another body is refused."
        return [OpenApiParameter("Idempotency-Key", str, OpenApiParameter.HEADER, description=about)]

    def get_operation(self, *args: Any, **kwargs: Any) -> dict[str, Any] | None:
        operation = super().get_operation(*args, **kwargs)
        if operation:
            content = {PROBLEM_TYPE: {"schema": self.resolve_serializer(ProblemSerializer, "response").ref}}
            operation["responses"].setdefault("4XX", {"description": "Refused.", "content": content})
            operation["responses"].setdefault(
                "503", {"description": "Busy; see Retry-After.", "content": content}
            )
        return operation
