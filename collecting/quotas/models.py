from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from collecting.models.games import Game


class Quota(models.Model):
    """An account's own quotas, where they differ from the site's. Whatever adds to its use locks this row."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="+")
    games = models.PositiveIntegerField(_("Games"), null=True, blank=True)
    cards = models.PositiveIntegerField(_("Cards"), null=True, blank=True)
    storage_mb = models.PositiveIntegerField(_("Pictures (MB)"), null=True, blank=True)
    webhooks = models.PositiveIntegerField(_("Webhooks"), null=True, blank=True)

    @classmethod
    def label_of(cls, name: str) -> str:
        return next(str(field.verbose_name) for field in cls._meta.fields if field.name == name)


class GameUsage(models.Model):
    """What a game held after its last edit, so that checking an account reads one row for each game."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")
    cards = models.PositiveIntegerField(default=0)
    parts = models.PositiveIntegerField(default=0, help_text="Cards, rarities, packs and boxes, deleted too.")
    pictures = models.PositiveIntegerField(default=0, help_text="Places that have one.")
    picture_bytes = models.PositiveBigIntegerField(default=0)
    stored_bytes = models.PositiveBigIntegerField(default=0, help_text="With deleted parts' pictures.")
    allowed_bytes = models.PositiveBigIntegerField(
        default=0, help_text="`picture_bytes`, less what replacements have added past the quota."
    )
