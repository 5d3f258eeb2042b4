"""The calendar as an admin page and by REST."""

from calendar import Calendar
from collections import defaultdict
from datetime import date, timedelta
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from collecting.admin.navigation import game_url
from collecting.admin.pages import designer_page, render_admin
from collecting.api.base import GameEndpoint, Who
from collecting.days import date_at
from collecting.models import Game
from shop.calendar.dates import GameDate, dates_of

KINDS = {
    "set": (gettext_lazy("Set"), ""),
    "pack": (gettext_lazy("Pack"), "game-admin:pack"),
    "box": (gettext_lazy("Box"), "game-admin:box"),
    "offer": (gettext_lazy("Offer"), "offers:edit"),
    "quest": (gettext_lazy("Quest"), "quests:edit"),
}


class MonthForm(forms.Form):
    month = forms.RegexField(r"\A2[0-9]{3}-(0[1-9]|1[0-2])\Z")


@designer_page
def calendar(request: HttpRequest, game: Game) -> HttpResponse:
    now, asked = timezone.now(), MonthForm(request.GET)
    today = date_at(game, now)
    first = (
        date.fromisoformat(f"{asked.cleaned_data['month']}-01") if asked.is_valid() else today.replace(day=1)
    )
    shown = [_shown(game, each) for each in dates_of(game)]
    by_day = defaultdict(list)
    for each in shown:
        by_day[date_at(game, each["at"])].append(each)
    context = {
        "month": first,
        "earlier": first - timedelta(1),
        "later": first + timedelta(31),
        "today": today,
        "weeks": [
            [(day, by_day[day]) for day in week]
            for week in Calendar().monthdatescalendar(first.year, first.month)
        ],
        "coming": [each for each in shown if each["at"] > now],
    }
    return render_admin(request, "offers/calendar.html", _("Calendar"), context)


def _shown(game: Game, when: GameDate) -> dict[str, Any]:
    label, editor = KINDS[when.kind]
    url = reverse(editor, args=[game.slug, when.key]) if editor else game_url("sets:sets", game)
    return when._asdict() | {"label": label, "url": url}


class GameDateSerializer(serializers.Serializer[Any]):
    at = serializers.DateTimeField()
    kind = serializers.ChoiceField(list(KINDS))
    key = serializers.CharField(help_text="A set's name, or else the slug.")
    name = serializers.CharField()
    change = serializers.ChoiceField(["starts", "ends"])


class CalendarSerializer(serializers.Serializer[Any]):
    time_zone = serializers.CharField()
    coming = GameDateSerializer(many=True)


class Coming(GameEndpoint):
    readers = Who.DESIGNER

    @extend_schema(responses=CalendarSerializer)
    def get(self, request: Request, game: str) -> Response:
        """What will start and end in the game, soonest first."""
        coming = [each for each in dates_of(self.game) if each.at > timezone.now()]
        return Response(CalendarSerializer({"time_zone": str(self.game.zone), "coming": coming}).data)
