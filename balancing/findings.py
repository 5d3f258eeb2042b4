"""What the check reports."""

from dataclasses import dataclass, field
from typing import Any, Literal

from django.db.models import Model

Severity = Literal["error", "warning"]
_KEYS = {"packtype": "pack", "box": "box", "offer": "offer", "quest": "quest"}


@dataclass(frozen=True)
class Finding:
    code: str
    severity: Severity
    detail: str
    pack: str | None = None  # slugs, of what to mend
    box: str | None = None
    cards: list[str] = field(default_factory=list)
    offer: str | None = None
    quest: str | None = None


def about(part: Model | None, code: str, severity: Severity, detail: str) -> Finding:
    """Make a finding that points to the pack type, box, offer or quest to mend."""
    row: Any = part
    return Finding(code, severity, detail, **({_KEYS[row._meta.model_name]: row.slug} if row else {}))
