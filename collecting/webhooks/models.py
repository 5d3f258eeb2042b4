"""Webhooks, and the delivery of each event to each."""

import uuid
from urllib.parse import urlsplit

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from collecting.events.models import GameEvent
from collecting.models.games import Game


class Webhook(models.Model):
    """An address to which a game's events are posted."""

    class Preset(models.TextChoices):
        STANDARD = "standard", _("Your own server")
        DISCORD = "discord", _("Discord")

    game = models.ForeignKey(Game, models.CASCADE, related_name="webhooks")
    url = models.CharField(max_length=2000)
    preset = models.CharField(max_length=20, choices=Preset, default=Preset.STANDARD)
    types = models.JSONField(default=list, help_text="Empty for every type.")
    rarities = models.JSONField(
        default=list, help_text="Whose pulls Discord is told of; empty for the rarest."
    )
    secret = models.CharField(max_length=100)
    old_secret = models.CharField(max_length=100, blank=True)
    old_secret_until = models.DateTimeField(null=True)
    after = models.BigIntegerField(help_text="The last event from before it was switched on.")
    enabled = models.BooleanField(default=True)
    disabled_because = models.CharField(max_length=200, blank=True)
    failures = models.PositiveIntegerField(default=0, help_text="Failed attempts in a row.")
    failing_since = models.DateTimeField(null=True)
    paused_until = models.DateTimeField(default=timezone.now)
    created_at = models.DateTimeField(auto_now_add=True)

    @property
    def host(self) -> str:
        """Return the address without its path, which may be a password, as Discord's is."""
        return urlsplit(self.url).netloc

    @property
    def secrets(self) -> list[str]:
        """Return the secrets that sign today: one, or two soon after a rotation."""
        rotating = self.old_secret_until and self.old_secret_until > timezone.now()
        return [self.secret, self.old_secret] if rotating else [self.secret]


class Delivery(models.Model):
    """One event on its way to one webhook. A test has no event."""

    class Status(models.TextChoices):
        PENDING = "pending", _("Pending")
        DELIVERED = "delivered", _("Delivered")
        FAILED = "failed", _("Failed")

    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="deliveries", db_index=False)
    event = models.ForeignKey(GameEvent, models.CASCADE, null=True, related_name="+")
    message_id = models.UUIDField(default=uuid.uuid4, help_text="The webhook-id of every attempt.")
    status = models.CharField(max_length=10, choices=Status, default=Status.PENDING)
    due_at = models.DateTimeField(default=timezone.now, help_text="Of the next attempt, while pending.")
    attempts = models.PositiveIntegerField(default=0)
    attempted_at = models.DateTimeField(null=True)
    response_status = models.PositiveSmallIntegerField(null=True)
    response = models.TextField(blank=True, help_text="The start of the last answer, or why none came.")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        verbose_name_plural = _("deliveries")
        indexes = [
            models.Index(fields=["webhook", "id"]),
            models.Index(fields=["webhook", "due_at"], condition=Q(status="pending"), name="deliveries_due"),
        ]

    @property
    def webhook_id_header(self) -> str:
        return f"msg_{self.message_id.hex}"


class SenderLease(models.Model):
    """The one row by which one task at a time sends deliveries."""

    until = models.DateTimeField()
