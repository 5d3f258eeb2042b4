"""Form fields for a moment in a game's time zone, and for a limit on each player."""

from datetime import UTC, datetime, tzinfo
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from collecting.models.fields import validate_moment
from guards import limits


class MomentField(forms.DateTimeField):
    """A date and time, typed in `zone`. An `EditorForm` sets that to its game's."""

    zone: tzinfo = UTC

    def __init__(self, **options: Any) -> None:
        options.setdefault("widget", forms.TextInput({"type": "datetime-local"}))
        super().__init__(**options)

    def use_zone(self, zone: tzinfo) -> None:
        self.zone = zone
        self.help_text = f"{self.help_text} {_('Time zone')}: {zone}.".strip()

    def prepare_value(self, value: Any) -> Any:
        if not isinstance(value, datetime):
            return value
        local = value.astimezone(self.zone).replace(tzinfo=None)
        return local.isoformat(timespec="seconds" if local.second else "minutes")

    def to_python(self, value: Any) -> datetime | None:
        with timezone.override(self.zone):
            moment = super().to_python(value)
        if moment:
            validate_moment(moment)
        return moment and moment.astimezone(UTC)


class LimitInput(forms.MultiWidget):
    def __init__(self) -> None:
        periods = [("", _("ever")), ("day", _("a day")), ("week", _("a week"))]
        count = forms.NumberInput(
            {"min": 1, "aria-label": _("Limit for each player"), "placeholder": _("None")}
        )
        super().__init__(
            {"count": count, "per": forms.Select({"aria-label": _("Period of the limit")}, periods)}
        )

    def decompress(self, value: Any) -> list[Any]:
        return [value["count"], value.get("per", "")] if value else [None, ""]


class LimitField(forms.MultiValueField):
    """A `Limit`, or None if its count is left empty."""

    widget = LimitInput

    def __init__(self, *, encoder: Any = None, decoder: Any = None, **options: Any) -> None:
        count = forms.IntegerField(required=False, min_value=1, max_value=limits.MAX_COPIES)
        super().__init__([count, forms.CharField(required=False)], require_all_fields=False, **options)

    def compress(self, data_list: Any) -> dict[str, Any] | None:
        count, per = data_list or (None, "")
        return {"count": count} | ({"per": per} if per else {}) if count else None
