"""The admin's form for one set."""

from copy import copy
from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from collecting.admin.forms import form_field
from collecting.admin.merging import fingerprint
from collecting.display import game_cards
from collecting.editing import Edit
from collecting.models import CardSet, Game
from collecting.sets.editing import LOGGED, save_set
from collecting.sets.models import set_key
from guards.refusals import Invalid

State = CardSet.State


class SetForm(forms.ModelForm[CardSet]):
    state = forms.ChoiceField(
        label=_("State"),
        choices=[
            (State.DRAFT, _("Draft: members only")),
            (State.SCHEDULED, _("Scheduled: members only, until its moment")),
            (State.RELEASED, _("Released")),
            (State.RETIRED, _("Retired: out of unrestricted packs")),
        ],
    )
    spoiled = forms.MultipleChoiceField(required=False, widget=forms.CheckboxSelectMultiple)
    packs = forms.TypedMultipleChoiceField(required=False, coerce=int, widget=forms.CheckboxSelectMultiple)
    seen = forms.CharField(required=False, widget=forms.HiddenInput)

    class Meta:
        model = CardSet
        fields = ["name", "symbol", "icon", "releases_at"]
        labels = {"releases_at": _("Release")}
        formfield_callback = form_field

    def __init__(self, request: HttpRequest, game: Game, row: CardSet) -> None:
        data, files = (request.POST.copy(), request.FILES) if request.method == "POST" else (None, None)
        initial = {
            "state": row.state,
            "spoiled": row.spoiled,
            "packs": row.pack_ids,
            "seen": _fingerprint(row),
        }
        super().__init__(data, files, instance=copy(row), initial=initial, label_suffix="")
        self.stored = row if row.pk else None
        fields: Any = self.fields
        fields["releases_at"].use_zone(game.zone)
        fields["packs"].choices = game.pack_types.values_list("pk", "name")
        cards = (face for face in game_cards(game).cards if row.pk and set_key(face.set) == set_key(row.name))
        fields["spoiled"].choices = [(face.code, f"{face.name} ({face.code})") for face in cards]

    def clean(self) -> None:
        super().clean()
        if self.cleaned_data.get("state") == State.SCHEDULED and "releases_at" in self.cleaned_data:
            moment = self.cleaned_data["releases_at"]
            if moment is None or moment <= timezone.now():
                self.add_error("releases_at", _("A scheduled set needs a moment that is still to come."))

    def write(self, edit: Edit) -> None:
        """Save the set, unless it has changed since the form was drawn."""
        row, state, now = self.instance, self.cleaned_data["state"], timezone.now()
        stored = edit.game.sets.filter(pk=row.pk).first()
        if stored and self.cleaned_data["seen"] != _fingerprint(stored):
            self.data["seen"] = _fingerprint(stored)  # type: ignore[index]
            detail = _(
                "The set changed while you were editing it, and is now: %s. Save again to replace that."
            )
            raise Invalid(detail % stored.state.label)
        row.draft, row.retired = state == State.DRAFT, state == State.RETIRED
        if not row.draft and state != State.SCHEDULED and not row.is_out_at(now):
            row.releases_at = now.replace(microsecond=0)
        row.spoiled, row.pack_ids = self.cleaned_data["spoiled"], sorted(self.cleaned_data["packs"])
        save_set(edit, row)


def _fingerprint(row: CardSet) -> str:
    return fingerprint([row.state.value, *(str(getattr(row, name)) for name in LOGGED)])
