"""What every operation in the OpenAPI document shares, written so that generated clients are easy to use."""

import json
from typing import Any

from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiParameter
from rest_framework import serializers

from guards.problems import PROBLEM_TYPE


def _number(about: str) -> serializers.IntegerField:
    return serializers.IntegerField(required=False, help_text=about)


def _text(about: str, *, null: bool = False) -> serializers.CharField:
    return serializers.CharField(required=False, allow_null=null, help_text=about)


class ProblemSerializer(serializers.Serializer[Any]):
    """A refusal. Some codes add further members; the commonest are listed here."""

    type = serializers.CharField()
    title = serializers.CharField()
    status = serializers.IntegerField()
    code = serializers.CharField(help_text="Stable; tell refusals apart by this.")
    detail = serializers.CharField(help_text="A sentence for the player.")
    cost = _number("insufficient_funds, price_changed")
    balance = _number("insufficient_funds")
    needed = _number("insufficient_funds: how much is lacking.")
    currency = _text("insufficient_funds: the currency's code.")
    card = _text("not_owned, max_copies: the card's code.")
    owned = _number("not_owned, max_copies")
    max_copies = _number("max_copies")
    sealed = serializers.ListField(
        child=serializers.IntegerField(), required=False, help_text="already_opened"
    )
    resets_at = _text("limit_reached: an ISO 8601 time, or null for never.", null=True)
    reason = _text("suspended")
    ends_at = _text("suspended: an ISO 8601 time, or null for no end.", null=True)
    resume_after = _number("events_expired")
    quota = _text("quota_exceeded: games, cards, storage_mb or webhooks.")
    job = _text("job_running: its id.")
    retry_after = _number("rate_limited: seconds.")

    def get_fields(self) -> dict[str, Any]:
        """Add `fields`, which as an attribute would hide the serializer's own."""
        sentences = serializers.ListField(child=serializers.CharField())
        faults = serializers.DictField(
            child=sentences, required=False, help_text="invalid: what is at fault."
        )
        return {**super().get_fields(), "fields": faults}


class Schema(AutoSchema):
    def get_override_parameters(self) -> list[Any]:
        """List the parameters that a view's base class handles, such as the idempotency key."""
        shared = self.view.shared_parameters(self.method) if hasattr(self.view, "shared_parameters") else []
        if self.method != "POST":
            return shared
        about = "The same key and body replays the first answer; another body is refused."
        return [*shared, OpenApiParameter("Idempotency-Key", str, OpenApiParameter.HEADER, description=about)]

    def resolve_serializer(self, serializer: Any, direction: Any, *args: Any, **kwargs: Any) -> Any:
        """Mend the members that validators and generated clients would misread."""
        component = super().resolve_serializer(serializer, direction, *args, **kwargs)
        for member in (component.schema or {}).get("properties", {}).values():
            if {} in member.get("oneOf", ()):  # "Anything or null" matches null twice, which is invalid.
                del member["oneOf"]
            if direction == "request" and "default" in member:  # openapi-typescript would require it.
                default = json.dumps(member.pop("default"), default=str)
                member["description"] = f"{member.get('description', '')} Default: {default}.".lstrip()
        return component

    def get_operation(self, *args: Any, **kwargs: Any) -> dict[str, Any] | None:
        operation = super().get_operation(*args, **kwargs)
        if operation:
            for response in operation["responses"].values():
                for media_type, body in response.get("content", {}).items():
                    # Generated clients read these as text, whatever we say.
                    if media_type.startswith("text/"):
                        body["schema"] = {"type": "string"}
            content = {PROBLEM_TYPE: {"schema": self.resolve_serializer(ProblemSerializer, "response").ref}}
            if hasattr(self.view, "later_answer"):
                job = {"schema": self.resolve_serializer(self.view.later_answer(), "response").ref}
                about = "Handed to the worker, as the Prefer header asked."
                operation["responses"]["202"] = {"description": about, "content": {"application/json": job}}
            operation["responses"].setdefault("4XX", {"description": "Refused.", "content": content})
            operation["responses"].setdefault(
                "503", {"description": "Busy; see Retry-After.", "content": content}
            )
        return operation
