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

    class Meta:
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
        """Gives this credential a new secret, which nothing can show again."""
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


class Token(Credential):
    PREFIX = "cg_"

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
