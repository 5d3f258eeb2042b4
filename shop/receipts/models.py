"""The keys with which the site signs receipts and commitments."""

from django.db import models
from django.db.models import Q
from django.utils import timezone


class SigningKey(models.Model):
    """An Ed25519 key. One is current; of the others only the public half is kept, for good."""

    class Status(models.TextChoices):
        CURRENT = "current"
        RETIRED = "retired"
        REVOKED = "revoked"  # it may have leaked, so what it signed proves nothing

    public_key = models.CharField(primary_key=True, max_length=64)
    private_key = models.CharField(max_length=64, blank=True)
    status = models.CharField(max_length=10, choices=Status, default=Status.CURRENT)
    created_at = models.DateTimeField(default=timezone.now)
    retired_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["status"], condition=Q(status="current"), name="one_current_key")
        ]
