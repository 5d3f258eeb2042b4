"""Every "no" that the product says. Pages, REST, the admin and commands each show these in their own way."""

from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _


class Refusal(Exception):
    """A request that was turned down, with nothing changed.

    `detail` is a sentence for the player; `facts` become further members of the problem document.
    """

    status = 409
    code = "conflict"
    default_detail: object = ""

    def __init__(self, detail: object = "", **facts: Any) -> None:
        self.detail = str(detail or self.default_detail)
        self.facts = facts
        super().__init__(self.detail)


class Invalid(Refusal):
    status, code = 400, "invalid"

    def __init__(self, detail: object, field: str = "", **facts: Any) -> None:
        facts.setdefault("fields", {field: [str(detail)]} if field else {})
        super().__init__(detail, **facts)

    @property
    def fields(self) -> dict[str, list[str]]:
        return dict(self.facts["fields"])

    @classmethod
    def of_fields(cls, fields: dict[str, list[str]], subject: str = "") -> "Invalid":
        sentences = [f"{name}: {text}" if name else text for name, texts in fields.items() for text in texts]
        detail = " ".join(sentences[:5])
        return cls(f"{subject}: {detail}" if subject else detail, fields=fields)

    @classmethod
    def of(cls, error: ValidationError, subject: str = "") -> "Invalid":
        found = error.message_dict if hasattr(error, "error_dict") else {"": error.messages}
        return cls.of_fields({name.replace("__all__", ""): texts for name, texts in found.items()}, subject)


class Unauthenticated(Refusal):
    status, code = 401, "unauthenticated"
    default_detail = _("Sign in, or send an API token.")


class Forbidden(Refusal):
    status, code = 403, "forbidden"
    default_detail = _("You may not do that.")


class ProRequired(Refusal):
    status, code = 403, "pro_required"


class NotFound(Refusal):
    status, code = 404, "not_found"
    default_detail = _("There is nothing here.")


class NotOnTable(Refusal):
    status, code = 404, "not_on_table"


class InsufficientFunds(Refusal):
    code = "insufficient_funds"


class PriceChanged(Refusal):
    code = "price_changed"


class AlreadyOpened(Refusal):
    code = "already_opened"


class PackInvalid(Refusal):
    code = "pack_invalid"


class InventoryFull(Refusal):
    code = "inventory_full"


class MatchConflict(Refusal):
    code = "match_conflict"


class RequestInProgress(Refusal):
    code = "request_in_progress"
    default_detail = _("The first request with this key is still running. Try again in a moment.")


class TooSlow(Refusal):
    status, code = 408, "too_slow"
    default_detail = _("The request's body arrived too slowly. Send it again.")


class TooLarge(Refusal):
    status, code = 413, "too_large"


class IdempotencyMismatch(Refusal):
    status, code = 422, "idempotency_mismatch"
    default_detail = _("This Idempotency-Key was already used for a different request.")


class RateLimited(Refusal):
    """The caller has passed a rate limit. Give it `retry_after`, in seconds."""

    status, code = 429, "rate_limited"
    default_detail = _("Too many requests. Wait a moment and try again.")


class Busy(Refusal):
    status, code = 503, "busy"
    default_detail = _("The server is busy. Try again in a moment.")


class ServerError(Refusal):
    """What a program is told of a fault of ours. The cause goes to the log alone."""

    status, code = 500, "server_error"
    default_detail = _("The fault is on our side. Try again in a moment.")
