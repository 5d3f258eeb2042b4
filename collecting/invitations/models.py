import secrets

from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from collecting.models.games import Game


def new_invitation_key() -> str:
    return secrets.token_hex(16)


class Invitation(models.Model):
    """A secret link that lets people into a game."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="invitations")
    key = models.CharField(max_length=32, unique=True, default=new_invitation_key)
    name = models.CharField(max_length=100, blank=True, help_text="Whom it is for. Players never see it.")
    uses = models.PositiveIntegerField(null=True, help_text="How many may join by it. Empty: any number.")
    used = models.PositiveIntegerField(default=0)
    expires_at = models.DateTimeField(null=True)
    revoked_at = models.DateTimeField(null=True)
    created_at = models.DateTimeField(auto_now_add=True)

    def get_absolute_url(self) -> str:
        return reverse("invitation", args=[self.game.slug, self.key])

    @property
    def status(self) -> str:
        """Return open, revoked, expired or used_up."""
        if self.revoked_at:
            return "revoked"
        if self.expires_at and self.expires_at <= timezone.now():
            return "expired"
        return "used_up" if self.uses is not None and self.used >= self.uses else "open"


class Admission(models.Model):
    """One account's place in a game. It is kept after a removal, so that an older link is no way back."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="admissions", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="admissions")
    invitation = models.ForeignKey(Invitation, models.SET_NULL, null=True, related_name="admissions")
    created_at = models.DateTimeField(default=timezone.now)
    removed_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "user"], name="one_admission_per_player")]
