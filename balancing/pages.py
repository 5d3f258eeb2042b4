"""The admin's Check, Forecast and Dashboard pages."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from balancing.checking import check_game
from balancing.dashboard import DEFAULT_DAYS, dashboard_figures
from balancing.drops import drop_rates
from balancing.forecast.asking import ask
from balancing.models import Forecast
from collecting.admin.pages import designer_page, render_admin
from collecting.display import game_cards
from collecting.journal.currencies import currencies_of, currency_named
from collecting.models import MAIN, Game
from guards.refusals import Refusal

SPANS = (7, 30, 90, 365)


class ForecastForm(forms.ModelForm[Forecast]):
    class Meta:
        model = Forecast
        fields = Forecast.QUESTION

    def __init__(self, game: Game, data: QueryDict | None, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial, instance=Forecast(game=game), label_suffix="")
        packs = game.pack_types.exclude(recipe_digest="")
        self.fields["pack"] = forms.ModelChoiceField(
            packs, to_field_name="slug", empty_label=None, label=_("Pack")
        )


@designer_page
def check(request: HttpRequest, game: Game) -> HttpResponse:
    checks = check_game(game)
    severities = [finding.severity for findings in checks.values() for finding in findings]
    context = {"checks": checks, "errors": severities.count("error"), "warnings": severities.count("warning")}
    return render_admin(request, "balancing/check.html", _("Check"), context)


@designer_page
def forecast(request: HttpRequest, game: Game, pk: int | None = None) -> HttpResponse:
    forecasts = game.forecasts.select_related("pack").order_by("-id")
    shown = forecasts.first() if pk is None else get_object_or_404(forecasts, pk=pk)
    initial = {name: getattr(shown, name) for name in Forecast.QUESTION} if shown else {}
    initial |= {"pack": request.GET["pack"]} if "pack" in request.GET else {}
    form = ForecastForm(game, request.POST if request.method == "POST" else None, initial=initial)
    if form.is_valid():
        try:
            return redirect("balancing:one-forecast", game.slug, ask(form.instance).pk)
        except Refusal as refusal:
            form.add_error(None, refusal.detail)
    looks = {rarity.name: rarity for rarity in game_cards(game).rarities}
    goals = shown.result["goals"] if shown and shown.result else []
    context = {
        "form": form,
        "has_packs": game.pack_types.exclude(recipe_digest="").exists(),
        "forecast": shown,
        "goals": [(goal, looks.get(goal["rarity"])) for goal in goals],
        "earlier": forecasts.defer("economy"),
    }
    return render_admin(
        request, "balancing/forecast.html", _("Forecast"), context, 400 if form.errors else 200
    )


@designer_page
def dashboard(request: HttpRequest, game: Game) -> HttpResponse:
    days = next((span for span in SPANS if str(span) == request.GET.get("days")), DEFAULT_DAYS)
    currencies = currencies_of(game)
    currency = currencies.get(request.GET.get("currency", ""), currencies[MAIN])
    figures = dashboard_figures(game, days, currency.code)
    packs = {pack.slug: pack for pack in game.pack_types.all()}
    best_sellers = (row["slug"] for row in figures["sales"] if row["kind"] == "pack")
    pack = next(
        (packs[slug] for slug in (request.GET.get("pack"), *best_sellers, *packs) if slug in packs), None
    )
    context = {"days": days, "spans": SPANS, "figures": figures, "packs": packs.values(), "pack": pack}
    context |= {
        "currency": currency,
        "currencies": list(currencies.values()),
        "sales": [(row, currency_named(game, row["currency"])) for row in figures["sales"]],
    }
    return render_admin(
        request, "balancing/dashboard.html", _("Dashboard"), {**context, "drops": pack and drop_rates(pack)}
    )
