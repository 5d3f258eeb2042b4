"""The admin's pages for trading: the creator's rules, and the desk's list of one-sided pairs."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from collecting.admin.forms import attempt
from collecting.admin.pages import designer_page, render_admin, support_page
from collecting.admin.paging import page_of
from collecting.models import Game
from collecting.models.visibility import previewing
from shop.trading import pairs
from shop.trading.listing import trades_in
from shop.trading.models import TradingRules
from shop.trading.policy import NUMBERS_AND_SWITCHES, TradingSection, read_rules, save_rules, stored_rules

PER_PAGE = 30


class RulesForm(forms.Form):
    rarities = forms.MultipleChoiceField(
        label=_("Rarities"), required=False, widget=forms.CheckboxSelectMultiple
    )
    sets = forms.MultipleChoiceField(label=_("Sets"), required=False, widget=forms.CheckboxSelectMultiple)
    cards = forms.CharField(
        label=_("Single cards"),
        required=False,
        widget=forms.Textarea({"rows": 4}),
        help_text=_("One code on each line. A card's variants go with it."),
    )

    def __init__(self, game: Game, data: Any) -> None:
        stored = stored_rules(game.pk).model_dump()
        named = stored.pop("untradeable")
        super().__init__(data, initial=stored | named | {"cards": "\n".join(named["cards"])})
        self.fields |= forms.fields_for_model(TradingRules, NUMBERS_AND_SWITCHES)
        sets = game.cards.exclude(set="").order_by("set").values_list("set", flat=True).distinct()
        for name, choices in (("rarities", game.rarities.all()), ("sets", [*sets, *named["sets"]])):
            field: Any = self.fields[name]
            field.choices = {str(choice): str(choice) for choice in choices}

    def clean_cards(self) -> list[str]:
        return [line.strip()[:200] for line in self.cleaned_data["cards"].splitlines() if line.strip()]

    def rules(self) -> TradingSection:
        values = dict(self.cleaned_data)
        values["untradeable"] = {name: values.pop(name) for name in ("rarities", "sets", "cards")}
        return read_rules(values)


@designer_page
@previewing()
def rules(request: HttpRequest, game: Game) -> HttpResponse:
    form = RulesForm(game, request.POST if request.method == "POST" else None)
    if attempt(request, game, form, lambda edit: save_rules(edit, form.rules())):
        messages.success(request, _("Saved."))
        return redirect(request.path)
    return render_admin(request, "trading/admin/rules.html", _("Trading"), {"form": form})


@support_page
def desk(request: HttpRequest, game: Game) -> HttpResponse:
    """Show the most one-sided pairs of players, and the latest trades."""
    context = {"pairs": pairs.one_sided_pairs(game), "days": pairs.DAYS}
    page = page_of(request, trades_in(game), PER_PAGE)
    return render_admin(request, "trading/admin/desk.html", _("Trades"), context | {"page": page})
