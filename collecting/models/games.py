import secrets

from django.contrib.auth.models import AnonymousUser
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.models import Credential, User
from collecting.models.fields import AMOUNT, COLOUR, COPIES, Retirable
from guards.images import PictureField


def new_revision() -> str:
    return secrets.token_hex(8)


class Game(Retirable):
    owner = models.ForeignKey(User, models.PROTECT, related_name="games")
    slug = models.SlugField(max_length=60, unique=True, help_text=_("The game's name in addresses."))
    name = models.CharField(max_length=200)
    description = models.TextField(max_length=5000, blank=True)
    colour = models.CharField(max_length=7, blank=True, validators=COLOUR)
    cover = PictureField(blank=True)
    published = models.BooleanField(default=False, help_text=_("Until then, only you can see the game."))

    currency = models.CharField(max_length=50, default="gold")
    currency_icon = PictureField(blank=True, help_text=_("Without one, a plain coin is shown."))
    starting_balance = models.PositiveBigIntegerField(
        default=0, validators=AMOUNT, help_text=_("Paid once, when a player first enters.")
    )
    win_vs_ai = models.PositiveBigIntegerField(_("win against the AI"), default=3, validators=AMOUNT)
    win_vs_players = models.PositiveBigIntegerField(_("win against players"), default=5, validators=AMOUNT)
    lose_vs_ai = models.PositiveBigIntegerField(
        _("loss or draw against the AI"), default=1, validators=AMOUNT
    )
    lose_vs_players = models.PositiveBigIntegerField(
        _("loss or draw against players"), default=1, validators=AMOUNT
    )
    daily_reward_cap = models.PositiveBigIntegerField(
        null=True,
        blank=True,
        validators=AMOUNT,
        help_text=_("The most that matches pay one player in a day."),
    )

    max_copies = models.PositiveIntegerField(
        default=4, null=True, blank=True, validators=COPIES, help_text=_("Of each card. Empty: no limit.")
    )
    inventory_slots = models.PositiveIntegerField(
        null=True,
        blank=True,
        validators=COPIES,
        help_text=_("Each copy, sealed pack and box takes one. Empty: no limit."),
    )
    deck_size = models.PositiveIntegerField(
        default=12, validators=[MinValueValidator(1), MaxValueValidator(500)]
    )
    deck_max_copies = models.PositiveIntegerField(
        _("copies of a card in a deck"), default=2, validators=COPIES
    )

    # Replaced by every edit, so each process can cache what it has read of the game under this.
    revision = models.CharField(max_length=16, default=new_revision, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name

    def is_run_by(self, user: User | AnonymousUser) -> bool:
        return user.is_authenticated and (user.pk == self.owner_id or user.is_superuser)

    def is_visible_to(self, user: User | AnonymousUser) -> bool:
        return self.published or self.is_run_by(user)


class Role(models.TextChoices):
    """What someone is to a game. The owner may do the work of every role."""

    OWNER = "owner", _("Owner")
    DESIGNER = "designer", _("Designer")
    SUPPORT = "support", _("Support")


MEMBER_ROLES = [(role.value, role.label) for role in (Role.DESIGNER, Role.SUPPORT)]


class Member(models.Model):
    """Someone whom the owner has asked to help run a game."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="members")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=10, choices=MEMBER_ROLES)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "user"], name="one_role_per_member")]


class ServerKey(Credential):
    """Lets a game's own server report matches, grant, and read collections and decks, in that game only."""

    PREFIX = "cgs_"

    game = models.ForeignKey(Game, models.CASCADE, related_name="server_keys")


class Change(models.Model):
    """One line in the log of who changed what."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="changes")
    by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    at = models.DateTimeField(auto_now_add=True)
    summary = models.TextField()
    fields = models.JSONField(default=dict, help_text="{field: [before, after]}, as text.")

    def __str__(self) -> str:
        return self.summary
