from django.db import models
from django.utils import timezone

from collecting.models.games import Game


class PictureFetch(models.Model):
    """A game's latest run of Fetch pictures. It goes through the addresses in alphabetical order."""

    class Status(models.TextChoices):
        RUNNING = "running"
        FINISHED = "finished"
        STOPPED = "stopped"

    game = models.OneToOneField(Game, models.CASCADE, related_name="+")
    status = models.CharField(max_length=10, choices=Status, default=Status.RUNNING.value)
    replace = models.BooleanField(default=False, help_text="Also for the cards that have a picture.")
    show_whole = models.BooleanField(default=False, help_text="If the pictures turn out card-shaped.")
    started_at = models.DateTimeField(default=timezone.now)
    total = models.PositiveIntegerField()
    fetched = models.PositiveIntegerField(default=0)
    failed = models.PositiveIntegerField(default=0)
    failures = models.JSONField(default=list, help_text="The first ones: {card, name, address, reason}.")
    last_address = models.TextField(blank=True)
    has_waited = models.BooleanField(default=False, help_text="For the next address, as its host asked.")
    # No worker takes it before this: one is at work on it, or a host has asked for a pause.
    not_before = models.DateTimeField(default=timezone.now)

    @property
    def done(self) -> int:
        return self.fetched + self.failed
