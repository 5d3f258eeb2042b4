"""The form that asks for a calendar forecast, with the prices and rewards that a creator may try changing."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from balancing.calendar.changes import merged, read_change
from balancing.models import MOST_MATCHES_A_DAY, CalendarForecast, usual_habits
from collecting.gamefile.schema import Rewards
from collecting.gamefile.syntax import as_yaml
from collecting.journal.currencies import currency_named
from collecting.models import Game
from guards import limits
from guards.refusals import Invalid

SETTINGS = ("starting_balance", "daily_reward_cap")
EXAMPLE = """offers:
  - {slug: weekly, name: Weekly gift, cost: 0, goods: {currency: {main: 50}}, limit: {count: 1, per: week}}"""


class CalendarForecastForm(forms.ModelForm[CalendarForecast]):
    """Asks the question. Amounts that were altered are written into `change`, as the game file's keys."""

    class Meta:
        model = CalendarForecast
        fields = CalendarForecast.QUESTION
        widgets = {
            "starts_on": forms.DateInput({"type": "date"}, "%Y-%m-%d"),
            "change": forms.Textarea({"rows": 5, "spellcheck": "false", "placeholder": EXAMPLE}),
        }

    def __init__(self, game: Game, data: QueryDict | None, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial, instance=CalendarForecast(game=game), label_suffix="")
        self.habit_rows = []
        for name, label in CalendarForecast.HABITS.items():
            habit = initial.get("habits", usual_habits())[name]
            self.fields[f"{name}-days_a_week"] = forms.IntegerField(
                label=_("%s: days a week") % label, min_value=1, max_value=7, initial=habit["days_a_week"]
            )
            self.fields[f"{name}-matches_a_day"] = forms.IntegerField(
                label=_("%s: matches a day") % label,
                min_value=0,
                max_value=MOST_MATCHES_A_DAY,
                initial=habit["matches_a_day"],
            )
            self.habit_rows += [self[f"{name}-{key}"] for key in habit]
        self._places: dict[str, tuple[str, str]] = {}
        self.income = [self._setting(game, name) for name in (*Rewards.model_fields, *SETTINGS)]
        sold: dict[str, Any] = {"packs": game.pack_types, "boxes": game.boxes, "offers": game.offers}
        self.prices = [
            self._amount(part, row.slug, f"{row.name} ({currency_named(game, row.currency).name})", row.cost)
            for part, rows in sold.items()
            for row in rows.all()
        ]

    def _setting(self, game: Game, name: str) -> forms.BoundField:
        column: Any = Game._meta.get_field(name)
        return self._amount(
            "" if name in SETTINGS else "rewards", name, column.formfield().label, getattr(game, name)
        )

    def _amount(self, part: str, key: str, label: str, value: int | None) -> forms.BoundField:
        # What was shown comes back too, so that an edit made since is not taken for the creator's change.
        self.fields[name := f"try-{part}-{key}"] = forms.IntegerField(
            label=label,
            min_value=0,
            max_value=limits.MAX_AMOUNT,
            required=False,
            initial=value,
            show_hidden_initial=True,
        )
        self._places[name] = part, key
        return self[name]

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        if self.errors:
            return values
        self.instance.habits = {
            name: {key: values[f"{name}-{key}"] for key in habit} for name, habit in usual_habits().items()
        }
        if altered := [name for name in self.changed_data if name in self._places]:
            try:
                change = read_change(values["change"])
            except Invalid as refusal:
                raise forms.ValidationError({"change": refusal.detail}) from refusal
            for name in altered:
                change = merged(change, _as_keys(*self._places[name], values[name]))
            values["change"] = as_yaml(change)
        return values


def _as_keys(part: str, key: str, amount: int | None) -> dict[str, Any]:
    if part == "rewards":
        return {part: {key: amount}}
    return {part: [{"slug": key, "cost": amount}]} if part else {key: amount}
