"""What the desk took from players, and what it gives to many at once."""

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from collecting.models import Game, Wallet
from collecting.models.fields import SHARED_ROW, StoredGoods
from collecting.models.journal import add_kind
from matches.models import Reward
from shop.models import Grant

REVERSAL = add_kind("reversal", _("Reversal"), "operations.Removal", event="reversal.made", inbox=True)
REMOVAL = add_kind("removal", _("Taken away"), "operations.Removal", event="removal.made", inbox=True)


class Removal(models.Model):
    """Goods taken from a player. One that names a grant or a reward is its reversal."""

    wallet = models.ForeignKey(Wallet, models.PROTECT, related_name="removals")
    grant = models.OneToOneField(Grant, models.PROTECT, null=True, related_name="reversal")
    reward = models.OneToOneField(Reward, models.PROTECT, null=True, related_name="reversal")
    taken = models.JSONField(help_text="As goods.")
    missing = models.JSONField(help_text="What the player no longer had, as goods.")
    reason = models.CharField(max_length=500, blank=True)
    by = models.ForeignKey(User, db_index=False, **SHARED_ROW)
    created_at = models.DateTimeField(auto_now_add=True)


class MassGrant(models.Model):
    """Goods for many players. The worker goes through their wallets in order of id."""

    class Status(models.TextChoices):
        GIVING = "giving", _("Giving")
        DONE = "done", _("Done")
        STOPPED = "stopped", _("Stopped")
        REVERSING = "reversing", _("Taking back")
        REVERSED = "reversed", _("Taken back")

    UNFINISHED = (Status.GIVING, Status.REVERSING)

    game = models.ForeignKey(Game, **SHARED_ROW)
    goods = StoredGoods()
    reason = models.CharField(max_length=500)
    by = models.ForeignKey(User, db_index=False, **SHARED_ROW)
    wallet_ids = models.JSONField(null=True, help_text="In order. Empty: every player.")
    last_wallet_id = models.BigIntegerField(help_text="Whoever joins later gets nothing.")
    reached_wallet_id = models.BigIntegerField(default=0, help_text="How far the worker has come.")
    status = models.CharField(max_length=10, choices=Status, default=Status.GIVING.value)
    problem = models.TextField(blank=True, help_text="Why it stopped by itself.")
    total = models.PositiveIntegerField(help_text="Players to give to.")
    given = models.PositiveIntegerField(default=0)
    skipped = models.PositiveIntegerField(default=0, help_text="Their balance could hold no more.")
    taken_back = models.PositiveIntegerField(default=0, help_text="Players whom the reversal has reached.")
    reversed_by = models.ForeignKey(User, null=True, db_index=False, **SHARED_ROW)
    reversal_reason = models.CharField(max_length=500, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        indexes = [
            models.Index(
                fields=["status"], condition=Q(status__in=["giving", "reversing"]), name="mass_grants_to_do"
            )
        ]

    @property
    def is_unfinished(self) -> bool:
        return self.status in self.UNFINISHED

    @property
    def progress(self) -> int:
        """Return how much of the giving, or of the taking back, is done, in percent."""
        if self.status in (self.Status.DONE, self.Status.REVERSED):
            return 100
        done, of = self.given + self.skipped, self.total
        if self.status == self.Status.REVERSING:
            done, of = self.taken_back, self.given
        return min(99, 100 * done // max(of, 1))


class Share(models.Model):
    """Marks a grant as one player's part of a mass grant."""

    grant = models.OneToOneField(Grant, models.PROTECT, primary_key=True, related_name="share")
    mass_grant = models.ForeignKey(MassGrant, models.PROTECT, related_name="shares", db_index=False)
    wallet = models.ForeignKey(Wallet, models.PROTECT, related_name="+", db_index=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["mass_grant", "wallet"], name="one_share_per_player")]
