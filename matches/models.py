import uuid

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from collecting.models import Game, Wallet
from collecting.models.fields import SHARED_ROW
from matches.tournaments import models as tournament_models  # noqa: F401


class Against(models.TextChoices):
    AI = "ai", _("The AI")
    PLAYERS = "players", _("Players")


class Outcome(models.TextChoices):
    WIN = "win", _("Win")
    LOSE = "lose", _("Loss")
    DRAW = "draw", _("Draw")


class Unplayed(models.TextChoices):
    """Why a duel did not count as played."""

    TOO_FEW_CARDS = "too_few_cards", _("Too few cards played")
    TOO_SHORT = "too_short", _("Ended too early")
    SAME_RIVAL = "same_rival", _("The same rival too often")


class Match(models.Model):
    """A match that has ended. It never changes."""

    game = models.ForeignKey(Game, **SHARED_ROW)
    built_in = models.BooleanField(default=False, help_text=_("Played here, and not reported by a server."))
    external_id = models.CharField(max_length=200, help_text=_("The server's name for it, or the duel's id."))
    against = models.CharField(max_length=10, choices=Against)
    ended_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name_plural = _("matches")
        constraints = [
            models.UniqueConstraint(fields=["game", "external_id", "built_in"], name="one_match_per_id")
        ]

    def __str__(self) -> str:
        return self.external_id


class Reward(models.Model):
    """One player's part in a match, and what it pays. Its ledger entry has this row's id as its source."""

    class Status(models.TextChoices):
        PENDING = "pending", _("Pending")
        PAID = "paid", _("Paid")
        CAPPED = "capped", _("Capped")
        UNEARNED = "unearned", _("Nothing earned")

    match = models.ForeignKey(Match, models.PROTECT, related_name="rewards", db_index=False)
    wallet = models.ForeignKey(Wallet, models.PROTECT, related_name="rewards", db_index=False)
    outcome = models.CharField(max_length=10, choices=Outcome)
    completed = models.BooleanField(help_text=_("Whether the player stayed to the end."))
    amount = models.PositiveBigIntegerField(help_text=_("Fixed when the match ended."))
    withheld = models.PositiveBigIntegerField(default=0, help_text=_("What the daily cap kept back."))
    status = models.CharField(max_length=10, choices=Status)
    unplayed = models.CharField(
        max_length=20,
        choices=Unplayed,
        blank=True,
        db_default="",
        default="",
        help_text=_("Why the duel did not count as played, if it did not."),
    )
    # When the match ended, repeated so that one index finds a player's rewards of today.
    created_at = models.DateTimeField()
    paid_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        indexes = [
            models.Index(fields=["wallet", "created_at"]),
            models.Index(fields=["match"], condition=Q(status="pending"), name="pending_rewards"),
        ]
        constraints = [
            models.UniqueConstraint(fields=["match", "wallet"], name="one_reward_per_match_and_player"),
            models.CheckConstraint(condition=Q(completed=True) | Q(amount=0), name="leaving_pays_nothing"),
            models.CheckConstraint(
                condition=Q(status="pending", amount__gt=0, paid_at=None)
                | Q(status="paid", amount__gt=0, withheld=0, paid_at__isnull=False)
                | Q(status="capped", withheld__gt=0) & (Q(amount=0) | Q(paid_at__isnull=False))
                | Q(status="unearned", amount=0, withheld=0),
                name="reward_status_fits_amount",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.match}: {self.wallet.user}"

    @property
    def paid(self) -> int:
        return self.amount if self.paid_at else 0


class Duel(models.Model):
    """A built-in duel. Whatever changes it or its seats first locks this row."""

    class Mode(models.TextChoices):
        AI = "ai"
        QUEUE = "queue"
        CHALLENGE = "challenge"

    class Status(models.TextChoices):
        WAITING = "waiting"
        PLAYING = "playing"
        FINISHED = "finished"
        CANCELLED = "cancelled"

    # Random, because knowing it is what lets a friend accept a challenge.
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    game = models.ForeignKey(Game, **SHARED_ROW)
    mode = models.CharField(max_length=10, choices=Mode)
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING.value)
    log = models.JSONField(default=dict, help_text="See duel.log. It holds both decks, so it is never shown.")
    turn_started_at = models.DateTimeField(default=timezone.now)
    held = models.BooleanField(default=False, help_text="No clock runs until both players are at the board.")
    rematch_of = models.ForeignKey("self", models.SET_NULL, null=True, related_name="rematches")
    match = models.OneToOneField(Match, models.PROTECT, null=True, related_name="duel")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            # So two players who join the queue in the same instant meet, and do not both wait.
            models.UniqueConstraint(
                fields=["game"], condition=Q(mode="queue", status="waiting"), name="one_player_in_the_queue"
            )
        ]

    def __str__(self) -> str:
        return str(self.id)

    def get_absolute_url(self) -> str:
        return reverse("duel", args=[self.game.slug, self.id])

    @property
    def channel(self) -> str:
        return f"duel:{self.id}"


class Seat(models.Model):
    """A player in a duel. The AI has no row; it plays seat 1."""

    duel = models.ForeignKey(Duel, models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField()
    wallet = models.ForeignKey(Wallet, models.PROTECT, related_name="seats")
    taken = models.BooleanField(default=True, help_text="Until the duel is over.")
    deck = models.BigIntegerField(null=True, help_text="The id of the player's deck; null for a loaner.")
    cards = models.JSONField(help_text="The deck as it was when the player sat down.")
    seen_at = models.DateTimeField(default=timezone.now)
    missed_turns = models.PositiveSmallIntegerField(default=0, help_text="In a row.")

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["duel", "number"], name="one_player_per_seat"),
            models.UniqueConstraint(fields=["wallet"], condition=Q(taken=True), name="one_duel_at_a_time"),
        ]


class Uptime(models.Model):
    """A time in which players' requests kept arriving. The gaps between these rows are outages."""

    since = models.DateTimeField()
    until = models.DateTimeField()
