"""REST routes for calendar forecasts. They are a designer's."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.plumbing import resolve_type_hint
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import mixins, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from balancing.api import CreatorEndpoint
from balancing.calendar.asking import ask_about_calendar
from balancing.calendar.summary import CalendarResult
from balancing.models import MOST_MATCHES_A_DAY, CalendarForecast, usual_habits


@extend_schema_field({"oneOf": [resolve_type_hint(CalendarResult), {"type": "null"}]})
class CalendarResultField(serializers.JSONField):
    pass


class HabitSerializer(serializers.Serializer[Any]):
    days_a_week = serializers.IntegerField(min_value=1, max_value=7)
    matches_a_day = serializers.IntegerField(min_value=0, max_value=MOST_MATCHES_A_DAY)


class HabitsSerializer(serializers.Serializer[Any]):
    casual = HabitSerializer(required=False)
    regular = HabitSerializer(required=False)
    keen = HabitSerializer(required=False)


class CalendarForecastSerializer(serializers.ModelSerializer[CalendarForecast]):
    starts_on = serializers.DateField(required=False, help_text="The players' first day. By default today.")
    habits = HabitsSerializer(required=False)
    outdated = serializers.BooleanField(read_only=True, help_text="The game has been edited since.")
    result = CalendarResultField(read_only=True)

    class Meta:
        model = CalendarForecast
        fields = (
            "id",
            *model.QUESTION,
            "habits",
            "status",
            "progress",
            "problem",
            "outdated",
            "created_at",
            "result",
        )
        read_only_fields = ("status", "progress", "problem")


class OwnCalendarForecasts(CreatorEndpoint):
    serializer_class = CalendarForecastSerializer
    queryset = CalendarForecast.objects.none()

    def get_queryset(self) -> QuerySet[CalendarForecast]:
        return self.game.calendar_forecasts.all()


class CalendarForecasts(mixins.ListModelMixin, OwnCalendarForecasts):
    def get(self, request: Request, game: str) -> Response:
        """The game's latest calendar forecasts, newest first."""
        return self.list(request)

    @extend_schema(responses={202: CalendarForecastSerializer})
    def post(self, request: Request, game: str) -> Response:
        """Asks how three kinds of player fare, day by day. Read it again until its status is done."""
        question = self.valid(CalendarForecastSerializer)
        habits = usual_habits() | question.pop("habits", {})
        forecast = ask_about_calendar(CalendarForecast(game=self.game, habits=habits, **question))
        return Response(CalendarForecastSerializer(forecast).data, 202)


class OneCalendarForecast(mixins.RetrieveModelMixin, OwnCalendarForecasts):
    def get(self, request: Request, **route: Any) -> Response:
        """One calendar forecast, with its progress, its result or its problem."""
        return self.retrieve(request)
