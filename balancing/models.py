from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from collecting.models import Game, PackType


class Forecast(models.Model):
    """A creator's question about one pack type, and the worker's answer."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"

    class Against(models.TextChoices):
        AI = "ai", _("The AI")
        PLAYERS = "players", _("Other players")

    game = models.ForeignKey(Game, models.CASCADE, related_name="forecasts")
    pack = models.ForeignKey(PackType, models.CASCADE, related_name="+")
    copies = models.PositiveSmallIntegerField(
        _("copies of each card"), default=1, validators=[MinValueValidator(1), MaxValueValidator(20)]
    )
    win_rate = models.PositiveSmallIntegerField(
        _("win rate (%)"), default=50, validators=[MaxValueValidator(100)]
    )
    against = models.CharField(_("playing against"), max_length=10, choices=Against, default=Against.AI.value)
    matches_per_day = models.PositiveSmallIntegerField(
        _("matches a day"), default=5, validators=[MinValueValidator(1), MaxValueValidator(1000)]
    )
    craft = models.BooleanField(_("players craft the last cards when that is cheaper"), default=True)
    scrap = models.BooleanField(_("players scrap their spare copies"), default=True)

    # The game as it was when asked, so that an edit in the meantime cannot muddle the answer.
    revision = models.CharField(max_length=16)
    recipe_digest = models.CharField(max_length=64)
    economy = models.JSONField()

    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING.value, db_index=True)
    progress = models.PositiveSmallIntegerField(default=0, help_text="0 to 100.")
    result = models.JSONField(null=True)
    created_at = models.DateTimeField(auto_now_add=True)
    started_at = models.DateTimeField(null=True)

    UNFINISHED = (Status.WAITING, Status.RUNNING)
    QUESTION = ("pack", "copies", "win_rate", "against", "matches_per_day", "craft", "scrap")

    @property
    def outdated(self) -> bool:
        return self.revision != self.game.revision
