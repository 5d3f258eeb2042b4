"""The desk's forms in the admin."""

import re
from datetime import datetime, timedelta
from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from collecting.admin.goods import GoodsField
from collecting.models import Game, Suspension

MAX_DAYS = 3650


class ReasonForm(forms.Form):
    reason = forms.CharField(label=_("Reason"), max_length=500, help_text=_("The player sees this."))

    def __init__(self, request: HttpRequest, **options: Any) -> None:
        super().__init__(request.POST if request.method == "POST" else None, **options)


class SuspensionForm(ReasonForm):
    days = forms.IntegerField(
        label=_("Days"),
        min_value=1,
        max_value=MAX_DAYS,
        required=False,
        help_text=_("From now. Empty: until you lift it."),
    )

    def __init__(self, request: HttpRequest, current: Suspension | None) -> None:
        self.current_end = current.ends_at if current else None
        days = (self.current_end - timezone.now()).days + 1 if self.current_end else None
        super().__init__(request, initial={"reason": current.reason if current else "", "days": days})

    def ends_at(self) -> datetime | None:
        """Return when the suspension is to end. One whose days were left alone keeps its end."""
        if "days" not in self.changed_data:
            return self.current_end
        days = self.cleaned_data["days"]
        return timezone.now() + timedelta(days=days) if days else None


class GoodsForm(ReasonForm):
    def __init__(self, request: HttpRequest, game: Game, label: Any) -> None:
        super().__init__(request)
        self.fields["goods"] = GoodsField(game, label=label)


class MassGrantForm(GoodsForm):
    to = forms.ChoiceField(
        label=_("To"), choices=[("everyone", _("Every player")), ("list", _("The players on a list"))]
    )
    players = forms.CharField(
        label=_("Names"),
        required=False,
        widget=forms.Textarea({"rows": 5, "spellcheck": "false"}),
        help_text=_("One on each line, or with commas between them."),
    )

    def names(self) -> list[str] | None:
        """Return the pasted names, or None for every player. No account's name holds a separator."""
        if self.cleaned_data["to"] == "everyone":
            return None
        return re.findall(r'[^\s,;"\ufeff]+', self.cleaned_data["players"])
