"""A player's suspension from one game."""

from django.db import models

from accounts.models import User
from collecting.models.fields import SHARED_ROW
from collecting.models.players import Wallet


class Suspension(models.Model):
    """Keeps a player from changing anything in one game. Lifting it deletes the row."""

    wallet = models.OneToOneField(Wallet, models.CASCADE, primary_key=True, related_name="suspension")
    reason = models.CharField(max_length=500, help_text="The player sees this.")
    ends_at = models.DateTimeField(null=True, blank=True, help_text="Empty: until it is lifted.")
    by = models.ForeignKey(User, db_index=False, **SHARED_ROW)
    created_at = models.DateTimeField(auto_now_add=True)
