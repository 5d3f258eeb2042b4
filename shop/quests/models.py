from collections.abc import Collection

from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from collecting.models import Wallet
from collecting.models.fields import COPIES, SHARED_ROW, validate_moment
from collecting.models.goods_parts import GoodsPart
from collecting.models.journal import add_kind
from guards.refusals import Invalid

QUEST = add_kind("quest", _("Quest"), "shop.QuestProgress", event="quest.completed", inbox=True)


class Goal(models.TextChoices):
    PLAY_MATCHES = "play_matches", _("Play matches")
    WIN_MATCHES = "win_matches", _("Win matches")
    OPEN_PACKS = "open_packs", _("Open packs")
    CRAFT_CARDS = "craft_cards", _("Craft cards")
    COLLECT_CARDS = "collect_cards", _("Collect different cards")
    COMPLETE_SET = "complete_set", _("Complete a set")
    COMPLETE_RARITY = "complete_rarity", _("Complete a rarity")
    STREAK = "streak", _("Come back on days running")
    CUSTOM = "custom", _("Reported by the game's server")


COMPLETING = (Goal.COMPLETE_SET, Goal.COMPLETE_RARITY)
ABOUT_CARDS = (Goal.CRAFT_CARDS, Goal.COLLECT_CARDS, *COMPLETING)
# What a creator sets, in the editor and by REST alike.
QUEST_FIELDS = (
    *("name", "slug", "description", "goal", "count", "per"),
    *("set", "rarity", "goods", "starts_at", "ends_at"),
)


class Quest(GoodsPart):
    goal = models.CharField(max_length=20, choices=Goal, default=Goal.WIN_MATCHES.value)
    count = models.PositiveIntegerField(
        _("how many"),
        default=1,
        validators=COPIES,
        help_text=_("Completing something takes all of its cards."),
    )
    per = models.CharField(
        _("how often"),
        max_length=4,
        blank=True,
        choices=[("", _("Once")), ("day", _("Daily")), ("week", _("Weekly"))],
    )
    set = models.CharField(
        max_length=200, blank=True, help_text=_("For a goal about cards: only this set's.")
    )
    rarity = models.CharField(max_length=100, blank=True, help_text=_("Likewise, only this rarity's."))
    starts_at = models.DateTimeField(_("from"), null=True, blank=True, validators=[validate_moment])
    ends_at = models.DateTimeField(_("until"), null=True, blank=True, validators=[validate_moment])

    class Meta(GoodsPart.Meta):
        pass

    def clean_fields(self, exclude: Collection[str] | None = None) -> None:
        super().clean_fields(exclude)
        most_days = {"day": 1, "week": 7}.get(self.per, self.count)
        faults = {
            "ends_at": self.starts_at
            and self.ends_at
            and self.ends_at <= self.starts_at
            and _("The end must come after the start."),
            "per": self.per and self.goal in COMPLETING and _("Something can be completed only once."),
            "count": self.goal == Goal.STREAK
            and self.count > most_days
            and _("That period does not have so many days."),
            "rarity": self.goal == Goal.COMPLETE_RARITY
            and not self.rarity
            and _("Name the rarity to complete."),
            "goal": (self.set or self.rarity)
            and self.goal not in ABOUT_CARDS
            and _("This goal takes no set or rarity."),
        }
        if found := {field: str(fault) for field, fault in faults.items() if fault}:
            raise ValidationError(found)

    def check_against_game(self) -> None:
        if self.set and not self.game.cards.filter(set=self.set).exists():
            raise Invalid(_("This game has no set “%s”.") % self.set, "set")
        if self.rarity and not self.game.rarities.filter(name=self.rarity).exists():
            raise Invalid(_("This game has no rarity “%s”.") % self.rarity, "rarity")


class QuestProgress(models.Model):
    """How far one player is with a quest in one of its periods. Once it is done, the worker pays it."""

    wallet = models.ForeignKey(Wallet, models.PROTECT, related_name="quest_progress", db_index=False)
    quest = models.ForeignKey(Quest, db_index=False, **SHARED_ROW)
    period = models.DateField(help_text="Its first day, or ONCE.")
    progress = models.PositiveIntegerField(default=0)
    moved_at = models.DateTimeField()
    goods = models.JSONField(null=True, help_text="Fixed when it was done.")
    done_at = models.DateTimeField(null=True)
    paid_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [
            models.Index(
                fields=["wallet"], condition=Q(done_at__isnull=False, paid_at=None), name="unpaid_quests"
            )
        ]
        constraints = [
            models.UniqueConstraint(fields=["wallet", "period", "quest"], name="one_progress_per_period")
        ]
