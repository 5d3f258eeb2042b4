"""Users, and the secrets that stand for them."""

import hashlib
import secrets
from typing import Any, ClassVar, Self

from django.conf import settings
from django.contrib.auth.models import AbstractUser
from django.db import models
from django.db.models.functions import Upper
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class Plan(models.TextChoices):
    FREE = "free", _("Free")
    PRO = "pro", _("Pro")


class User(AbstractUser):
    """A site account or, with a `home_game`, a player whom that game's server made and who exists only there.

    `username` identifies either in REST and in addresses. People are shown `shown_name`.
    """

    plan = models.CharField(
        max_length=10, choices=Plan, blank=True, help_text=_("Empty: the site's default.")
    )
    plan_ends = models.DateTimeField(null=True, blank=True, help_text=_("After this, a Pro plan is Free."))

    home_game = models.ForeignKey(
        "collecting.Game",
        models.PROTECT,
        null=True,
        editable=False,
        related_name="own_players",
        db_index=False,
    )
    external_id = models.CharField(max_length=200, db_default="", default="", editable=False)
    display_name = models.CharField(max_length=100, db_default="", default="", editable=False)
    linked_account = models.ForeignKey(
        "self",
        models.PROTECT,
        null=True,
        editable=False,
        related_name="linked_players",
        help_text="The site account that has taken over this server-owned player.",
    )

    # Set for one request, by `confine`.
    _confined_to: int | None = None
    _vouched_for = False

    class Meta:
        indexes = [models.Index(fields=["id"], condition=models.Q(is_active=False), name="inactive_users")]
        constraints = [
            models.UniqueConstraint(
                Upper("username"), name="one_user_per_name", violation_error_message=_("That name is taken.")
            ),
            models.UniqueConstraint(fields=["home_game", "external_id"], name="one_player_per_external_id"),
        ]

    @property
    def shown_name(self) -> str:
        """Return the name to show to people. It need not be unique, so never look a player up by it."""
        return self.display_name or self.username

    @property
    def is_server_owned(self) -> bool:
        return self.home_game_id is not None

    def confine(self, game_id: int, *, vouched_for: bool) -> None:
        """Make this instance a plain player of one game, whose server may have vouched for them."""
        self._confined_to, self._vouched_for = game_id, vouched_for

    @property
    def is_confined(self) -> bool:
        """Say whether the user acts as a plain player of one game, and so has no role in any."""
        return self.is_server_owned or self._confined_to is not None

    def is_vouched_for_in(self, game_id: int) -> bool:
        """Say whether that game's own server let the user in, which opens even an unpublished game."""
        return self.home_game_id == game_id or (self._vouched_for and self._confined_to == game_id)

    @property
    def is_pro(self) -> bool:
        ended = self.plan_ends is not None and self.plan_ends <= timezone.now()
        return (self.plan or settings.DEFAULT_PLAN) == Plan.PRO and not ended


class Credential(models.Model):
    """A bearer secret. Only its hash is stored; it is random enough to need no salt or stretching."""

    PREFIX: ClassVar[str]

    name = models.CharField(max_length=100, help_text=_("What it is for."))
    digest = models.CharField(max_length=64, unique=True, editable=False)
    starts_with = models.CharField(max_length=12, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    @staticmethod
    def digest_of(secret: str) -> str:
        return hashlib.sha256(secret.encode()).hexdigest()

    def generate(self) -> str:
        """Give this credential a new secret, which nothing can show again."""
        secret = self.PREFIX + secrets.token_hex(24)
        self.digest, self.starts_with = self.digest_of(secret), secret[:10]
        return secret

    @classmethod
    def issue(cls, **fields: Any) -> tuple[Self, str]:
        credential = cls(**fields)
        secret = credential.generate()
        credential.full_clean()
        credential.save()
        return credential, secret


class Scope(models.TextChoices):
    ALL = "all", _("Everything that you can do")
    READ = "read", _("Only reading")
    PLAY = "play", _("Only playing one game")


class Token(Credential):
    """A secret that stands for a user: one that they made, or one that a game's server got for them."""

    PREFIX = "cg_"

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    scope = models.CharField(
        max_length=10, choices=Scope, default=Scope.ALL.value, db_default=Scope.ALL.value
    )
    game = models.ForeignKey("collecting.Game", models.CASCADE, null=True, blank=True, related_name="+")
    server_key = models.ForeignKey(
        "collecting.ServerKey",
        models.CASCADE,
        null=True,
        blank=True,
        related_name="+",
        help_text="Its issuer.",
    )
    expires_at = models.DateTimeField(null=True, blank=True, db_index=True)
    last_used_at = models.DateTimeField(null=True, editable=False)

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=models.Q(scope="play", game__isnull=False)
                | (~models.Q(scope="play") & models.Q(game=None, server_key=None)),
                name="a_play_token_names_its_game",
            )
        ]

    @property
    def has_expired(self) -> bool:
        return self.expires_at is not None and self.expires_at <= timezone.now()
