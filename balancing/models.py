from typing import Any

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from collecting.models import Game, PackType

MOST_MATCHES_A_DAY = 100
MOST_CHANGE_LENGTH = 1_000_000


class Question(models.Model):
    """A creator's question about a game, and the worker's answer."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"

    class Against(models.TextChoices):
        AI = "ai", _("The AI")
        PLAYERS = "players", _("Other players")

    win_rate = models.PositiveSmallIntegerField(
        _("win rate (%)"), default=50, validators=[MaxValueValidator(100)]
    )
    against = models.CharField(_("playing against"), max_length=10, choices=Against, default=Against.AI.value)

    revision = models.CharField(max_length=16)
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING.value, db_index=True)
    progress = models.PositiveSmallIntegerField(default=0, help_text="0 to 100.")
    result = models.JSONField(null=True)
    created_at = models.DateTimeField(auto_now_add=True)
    started_at = models.DateTimeField(null=True)

    game: Any

    UNFINISHED = (Status.WAITING, Status.RUNNING)

    class Meta:
        abstract = True

    @property
    def outdated(self) -> bool:
        return bool(self.revision != self.game.revision)


class Forecast(Question):
    """Asks what it takes to collect the cards of one pack type."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="forecasts")
    pack = models.ForeignKey(PackType, models.CASCADE, related_name="+")
    copies = models.PositiveSmallIntegerField(
        _("copies of each card"), default=1, validators=[MinValueValidator(1), MaxValueValidator(20)]
    )
    matches_per_day = models.PositiveSmallIntegerField(
        _("matches a day"), default=5, validators=[MinValueValidator(1), MaxValueValidator(1000)]
    )
    craft = models.BooleanField(_("players craft the last cards when that is cheaper"), default=True)
    scrap = models.BooleanField(_("players scrap their spare copies"), default=True)

    # The game as it was when asked, so that an edit in the meantime cannot muddle the answer.
    recipe_digest = models.CharField(max_length=64)
    economy = models.JSONField()

    QUESTION = ("pack", "copies", "win_rate", "against", "matches_per_day", "craft", "scrap")


def usual_habits() -> dict[str, dict[str, int]]:
    return {
        "casual": {"days_a_week": 2, "matches_a_day": 3},
        "regular": {"days_a_week": 5, "matches_a_day": 5},
        "keen": {"days_a_week": 7, "matches_a_day": 12},
    }


class CalendarForecast(Question):
    """Asks how three kinds of player fare from a date on, perhaps beside a change that is not saved."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="calendar_forecasts")
    starts_on = models.DateField(_("first day"))
    days = models.PositiveSmallIntegerField(
        default=90, validators=[MinValueValidator(1), MaxValueValidator(730)]
    )
    habits = models.JSONField(default=usual_habits)
    change = models.TextField(
        _("any other change"),
        max_length=MOST_CHANGE_LENGTH,
        blank=True,
        help_text=_("YAML or JSON: the keys of the game file that should differ, or a whole game file."),
    )
    problem = models.TextField(blank=True, help_text="Why it failed, if the question was at fault.")

    HABITS = {"casual": _("Casual"), "regular": _("Regular"), "keen": _("Keen")}
    QUESTION = ("starts_on", "days", "win_rate", "against", "change")
