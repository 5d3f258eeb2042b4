import secrets
from typing import TYPE_CHECKING, Any, ClassVar
from zoneinfo import ZoneInfo

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.models import Credential, User
from collecting.models.fields import (
    AMOUNT,
    COLOUR,
    COPIES,
    Current,
    Retirable,
    StoredGoods,
    validate_time_zone,
)
from guards.images import PictureField

if TYPE_CHECKING:
    from collecting.models.players import Wallet


def new_revision() -> str:
    return secrets.token_hex(8)


class Role(models.TextChoices):
    """What someone is to a game. The owner may do the work of every role."""

    OWNER = "owner", _("Owner")
    DESIGNER = "designer", _("Designer")
    SUPPORT = "support", _("Support")


class Face(models.TextChoices):
    """How a card is shown."""

    FRAME = "frame", _("Art in a frame")
    IMAGE = "image", _("The picture is the whole card")


class Access(models.TextChoices):
    """Who may play a game once it is published."""

    PUBLIC = "public", _("Everyone: it is listed on the front page")
    LINK = "link", _("Whoever has its address: it is listed nowhere")
    INVITE = "invite", _("Only those who are invited")


MEMBER_ROLES = [(role.value, role.label) for role in (Role.DESIGNER, Role.SUPPORT)]


class GameQuerySet(models.QuerySet["Game"]):
    def update(self, **values: Any) -> int:
        return super().update(**values | {"row_version": new_revision()})


class Games(models.Manager["Game"]):
    def get_queryset(self) -> models.QuerySet["Game"]:
        return GameQuerySet(self.model)


class CurrentGames(Current["Game"], Games):
    pass


class Game(Retirable):
    owner = models.ForeignKey(User, models.PROTECT, related_name="games")
    slug = models.SlugField(max_length=60, unique=True, help_text=_("The game's name in addresses."))
    name = models.CharField(max_length=200)
    description = models.TextField(max_length=5000, blank=True)
    colour = models.CharField(max_length=7, blank=True, validators=COLOUR)
    cover = PictureField(blank=True)
    published = models.BooleanField(default=False, help_text=_("Until then, only its members see the game."))
    access = models.CharField(
        _("who may play"),
        max_length=10,
        choices=Access,
        default=Access.PUBLIC.value,
        db_default=Access.PUBLIC.value,
    )

    card_face = models.CharField(_("card faces"), max_length=10, choices=Face, default=Face.FRAME.value)
    card_back = PictureField(blank=True, help_text=_("Shown for every card that lies face down."))
    # Labels, order, corners and hiding: see collecting.attributes.
    card_attributes = models.JSONField(default=list, blank=True, editable=False)
    duel = models.BooleanField(
        _("offer the built-in duel"),
        default=True,
        help_text=_("Turn it off if your game has rules of its own. Matches that you report still pay."),
    )
    community = models.BooleanField(
        _("offer the Community tab"),
        default=True,
        db_default=True,
        help_text=_("Leaderboards, rare pulls, profiles and shared links. Turning it off deletes nothing."),
    )

    currency = models.CharField(max_length=50, default="gold")
    currency_icon = PictureField(blank=True, help_text=_("Without one, a plain coin is shown."))
    craft_currency = models.SlugField(
        max_length=30, default="main", db_index=False, help_text=_("Of refunds, scrapping and crafting.")
    )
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

    duel_min_cards = models.PositiveSmallIntegerField(
        _("cards to play"),
        default=0,
        validators=[MaxValueValidator(12)],
        help_text=_("A duel pays only a player who played this many cards."),
    )
    duel_min_turns = models.PositiveSmallIntegerField(
        _("turns to play"),
        default=0,
        validators=[MaxValueValidator(6)],
        help_text=_("A duel that someone leaves before this many turns are over pays nobody."),
    )
    duel_daily_pair_limit = models.PositiveIntegerField(
        _("paid duels a day with one rival"),
        null=True,
        blank=True,
        validators=COPIES,
        help_text=_("Further duels between the same two players pay nothing that day. Empty: no limit."),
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
    deck_max_size = models.PositiveIntegerField(
        _("largest deck"),
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(500)],
        help_text=_("A deck may have from the deck size up to this. Empty: exactly the deck size."),
    )
    sideboard_size = models.PositiveIntegerField(
        default=0,
        validators=[MaxValueValidator(500)],
        help_text=_("The most cards in a deck's sideboard. 0: decks have none."),
    )
    deck_max_copies = models.PositiveIntegerField(
        _("copies of a card in a deck"), default=2, validators=COPIES
    )

    time_zone = models.CharField(
        max_length=64,
        blank=True,
        validators=[validate_time_zone],
        help_text=_("In which days begin, for daily limits and quests. Empty: the site's."),
    )
    welcome = StoredGoods(_("welcome gift"), default=dict, blank=True)

    # Replaced by every edit, so each process can cache what it has read of the game under this.
    revision = models.CharField(max_length=16, default=new_revision, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)
    # Renewed by every edit too, so that a request learns of the game's sets without a query.
    has_unreleased = models.BooleanField(default=False, db_default=False, editable=False)
    next_release_at = models.DateTimeField(null=True, blank=True, editable=False)

    # Replaced whenever this row is written, so each process can cache the row itself.
    row_version = models.CharField(max_length=16, db_default="", default="", editable=False)

    objects: ClassVar[Current["Game"]] = CurrentGames()
    with_retired: ClassVar[models.Manager["Game"]] = Games()

    # `find_game` fetches these about a reader who has a wallet here, which saves a query for each.
    fetched_for: int | None = None
    member_role: str | None = None
    readers_wallet: "Wallet | None" = None
    reader_is_suspended = False  # or was, by a suspension that has run out

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **options: Any) -> None:
        self.row_version = new_revision()
        if options.get("update_fields"):
            options["update_fields"] = {*options["update_fields"], "row_version"}
        super().save(*args, **options)

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone or settings.TIME_ZONE)

    @property
    def largest_deck(self) -> int:
        return max(self.deck_size, self.deck_max_size or 0)

    def is_run_by(self, user: User | AnonymousUser) -> bool:
        """Say whether the user has the owner's rights, as the site's administrators do too."""
        if not user.is_authenticated or user.is_confined:
            return False
        return user.pk == self.owner_id or user.is_superuser

    def role_of(self, user: User | AnonymousUser) -> Role | None:
        """Return the user's role in this game, or None for a player or a visitor."""
        if not user.is_authenticated or user.is_confined:
            return None
        if self.is_run_by(user):
            return Role.OWNER
        if self.fetched_for == user.pk:
            role = self.member_role
        else:
            role = self.members.filter(user=user).values_list("role", flat=True).first()
        return Role(role) if role else None

    def allows(self, user: User | AnonymousUser, *roles: Role) -> bool:
        """Say whether the user may do the work of one of these roles."""
        return self.role_of(user) in (Role.OWNER, *roles)

    def is_visible_to(self, user: User | AnonymousUser) -> bool:
        """Say whether the game exists for this user. A published one that needs no invitation is quick."""
        if user.is_authenticated and user.is_vouched_for_in(self.pk):
            return True
        if self.published and (self.access != Access.INVITE or self._has_let_in(user)):
            return True
        return self.role_of(user) is not None

    def _has_let_in(self, user: User | AnonymousUser) -> bool:
        """Say whether the user was invited, or has taken over a player whom the game's server made."""
        return user.is_authenticated and (
            self.admissions.filter(user=user, removed_at=None).exists()
            or self.own_players.filter(linked_account=user).exists()
        )

    def changes_seen_by(self, user: User | AnonymousUser) -> "models.QuerySet[Change]":
        """Return the lines of the log that are about the user's kind of work. The owner sees them all."""
        role = self.role_of(user)
        return self.changes.all() if role is Role.OWNER else self.changes.filter(role=role or "")


class Member(models.Model):
    """Someone whom the owner has asked to help run a game."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="members")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=10, choices=MEMBER_ROLES)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "user"], name="one_role_per_member")]


class KeyScope(models.TextChoices):
    """What a server key may do besides what every key may."""

    PLAYERS = "players", _("Make players, act for them and erase them")


class ServerKey(Credential):
    """A key with which a game's own server reports matches, grants and reads, in that game only."""

    PREFIX = "cgs_"

    game = models.ForeignKey(Game, models.CASCADE, related_name="server_keys")
    scopes = models.JSONField(default=list, blank=True, help_text="Values of KeyScope.")

    @property
    def acts_for_players(self) -> bool:
        return KeyScope.PLAYERS in self.scopes


class Change(models.Model):
    """One line in the log of who changed what."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="changes")
    by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    at = models.DateTimeField(auto_now_add=True)
    summary = models.TextField()
    fields = models.JSONField(default=dict, help_text="{field: [before, after]}, as text.")
    role = models.CharField(
        max_length=10, choices=Role, default=Role.DESIGNER.value, help_text="Whose kind of work it was."
    )
    about = models.ForeignKey(
        User, models.SET_NULL, null=True, blank=True, related_name="+", help_text="Whom the summary names."
    )

    def __str__(self) -> str:
        return self.summary
