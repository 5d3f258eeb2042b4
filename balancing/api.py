"""REST routes for the check, forecasts and the dashboard. All are a designer's."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.plumbing import resolve_type_hint
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import mixins, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from balancing.checking import check_game
from balancing.dashboard import DEFAULT_DAYS, MOST_DAYS, DashboardFigures, dashboard_figures
from balancing.drops import Drops, drop_rates
from balancing.forecast.asking import ask
from balancing.forecast.summary import Result
from balancing.models import Forecast
from collecting.api.base import GameEndpoint, Who
from collecting.journal.currencies import require_currencies
from collecting.models import MAIN
from collecting.odds.published import pack_with_odds


class FindingSerializer(serializers.Serializer[Any]):
    code = serializers.CharField()
    severity = serializers.ChoiceField(["error", "warning"])
    detail = serializers.CharField()
    pack = serializers.CharField(allow_null=True)
    box = serializers.CharField(allow_null=True)
    offer = serializers.CharField(allow_null=True)
    quest = serializers.CharField(allow_null=True)
    cards = serializers.ListField(child=serializers.CharField())


class CheckSerializer(serializers.Serializer[Any]):
    ok = serializers.BooleanField(help_text="No finding is an error.")
    findings = FindingSerializer(many=True)


@extend_schema_field({"oneOf": [resolve_type_hint(Result), {"type": "null"}]})
class ResultField(serializers.JSONField):
    pass


class ForecastSerializer(serializers.ModelSerializer[Forecast]):
    pack = serializers.SlugField(source="pack.slug")
    outdated = serializers.BooleanField(read_only=True, help_text="The game has been edited since.")
    result = ResultField(read_only=True)

    class Meta:
        model = Forecast
        fields = ("id", *Forecast.QUESTION, "status", "progress", "outdated", "created_at", "result")
        read_only_fields = ("status", "progress")


class DaysSerializer(serializers.Serializer[Any]):
    days = serializers.IntegerField(min_value=1, max_value=MOST_DAYS, default=DEFAULT_DAYS)
    currency = serializers.SlugField(default=MAIN)


class CreatorEndpoint(GameEndpoint):
    readers = writers = Who.DESIGNER


class Check(CreatorEndpoint):
    @extend_schema(responses=CheckSerializer)
    def get(self, request: Request, game: str) -> Response:
        """Broken packs, money loops, cards that cannot drop, and other faults to mend before publishing."""
        findings = [finding for found in check_game(self.game).values() for finding in found]
        ok = all(finding.severity != "error" for finding in findings)
        return Response(CheckSerializer({"ok": ok, "findings": findings}).data)


class OwnForecasts(CreatorEndpoint):
    serializer_class = ForecastSerializer
    queryset = Forecast.objects.none()

    def get_queryset(self) -> QuerySet[Forecast]:
        return self.game.forecasts.select_related("pack")


class Forecasts(mixins.ListModelMixin, OwnForecasts):
    def get(self, request: Request, game: str) -> Response:
        """The game's latest forecasts, newest first."""
        return self.list(request)

    @extend_schema(responses={202: ForecastSerializer})
    def post(self, request: Request, game: str) -> Response:
        """Asks what it takes to collect a pack's cards. Read the forecast again until its status is done."""
        question = self.valid(ForecastSerializer)
        pack = pack_with_odds(self.game, question.pop("pack")["slug"])
        return Response(ForecastSerializer(ask(Forecast(game=self.game, pack=pack, **question))).data, 202)


class OneForecast(mixins.RetrieveModelMixin, OwnForecasts):
    def get(self, request: Request, **route: Any) -> Response:
        """One forecast, with its progress or its result."""
        return self.retrieve(request)


class Dashboard(CreatorEndpoint):
    @extend_schema(parameters=[DaysSerializer], responses={200: resolve_type_hint(DashboardFigures)})
    def get(self, request: Request, game: str) -> Response:
        """Returning players, currency earned and spent by source, and what sold, over the last days."""
        asked = DaysSerializer(data=request.query_params)
        asked.is_valid(raise_exception=True)
        require_currencies(self.game, [asked.validated_data["currency"]])
        return Response(dashboard_figures(self.game, **asked.validated_data))


class DropRates(CreatorEndpoint):
    @extend_schema(responses={200: resolve_type_hint(Drops)})
    def get(self, request: Request, game: str, pack: str) -> Response:
        """How often each tier really dropped, against the published odds and allowing for pity."""
        return Response(drop_rates(pack_with_odds(self.game, pack)))
