from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from collecting.models import Card, Game, Rarity, Sealed, Wallet
from collecting.models.fields import COPIES, SHARED_ROW, StoredGoods
from collecting.models.journal import add_kind

OFFERED = add_kind("trade_offer", _("Offered in a trade"), "shop.Trade", "maker_id", event="trade.offered")
RETURNED = add_kind("trade_return", _("Back from a trade"), "shop.Trade", "maker_id", event="trade.cancelled")
TRADED = add_kind("trade", _("Trade"), "shop.Trade", "", event="trade.completed")
FEE = add_kind("trade_fee", _("Trading fee"), "shop.Trade", "")
BETWEEN_PLAYERS = (OFFERED, RETURNED, TRADED)  # these create and destroy nothing


class TradingRules(models.Model):
    """What a game's creator has decided about trading. A game without this row has none."""

    game = models.OneToOneField(Game, models.CASCADE, related_name="trading_rules")
    enabled = models.BooleanField(_("players may trade"), default=False)
    currency = models.BooleanField(
        _("currency may be traded"), default=False, help_text=_("This makes the board a market.")
    )
    fee_percent = models.PositiveSmallIntegerField(
        _("fee, in percent"),
        default=0,
        validators=[MaxValueValidator(50)],
        help_text=_("Taken from currency that changes hands, rounded up. It leaves the game."),
    )
    wait_days = models.PositiveSmallIntegerField(
        _("days a newcomer waits"), default=0, validators=[MaxValueValidator(365)]
    )
    wait_matches = models.PositiveSmallIntegerField(
        _("matches a newcomer finishes first"), default=0, validators=[MaxValueValidator(1000)]
    )
    daily_limit = models.PositiveIntegerField(
        _("trades a day for each player"),
        null=True,
        blank=True,
        validators=COPIES,
        help_text=_("Empty: no limit."),
    )
    offer_days = models.PositiveSmallIntegerField(
        _("days an offer stays open"), default=7, validators=[MinValueValidator(1), MaxValueValidator(90)]
    )
    untradeable_rarities = models.ManyToManyField(Rarity, related_name="+", blank=True)
    untradeable_cards = models.ManyToManyField(Card, related_name="+", blank=True)
    untradeable_sets = models.JSONField(default=list, blank=True)
    changed_at = models.DateTimeField(auto_now=True)


class Trade(models.Model):
    """An offer, and how it ended. Its terms never change. Whatever ends it first locks its maker's wallet."""

    class Status(models.TextChoices):
        OPEN = "open", _("Open")
        ACCEPTED = "accepted", _("Accepted")
        CANCELLED = "cancelled", _("Cancelled")
        DECLINED = "declined", _("Declined")
        EXPIRED = "expired", _("Expired")

    game = models.ForeignKey(Game, db_index=False, **SHARED_ROW)
    maker = models.ForeignKey(Wallet, models.PROTECT, related_name="trades_made")
    to = models.ForeignKey(
        Wallet, models.PROTECT, null=True, related_name="trades_offered", help_text="Empty: on the board."
    )
    taker = models.ForeignKey(Wallet, models.PROTECT, null=True, related_name="trades_taken")
    give = StoredGoods(help_text="From the maker.")
    take = StoredGoods(help_text="For the maker.")
    held = models.ManyToManyField(Sealed, related_name="+", help_text="The very packs and boxes of `give`.")
    fee_percent = models.PositiveSmallIntegerField(default=0, help_text="As it was when the offer was made.")
    counter_to = models.ForeignKey("self", models.PROTECT, null=True, related_name="+", db_index=False)
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN.value)
    created_at = models.DateTimeField(auto_now_add=True)
    expires_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [
            models.Index(fields=["game", "status", "id"], name="trades_of_game"),
            models.Index(fields=["expires_at"], condition=Q(status="open"), name="open_trades"),
        ]
        constraints = [
            models.CheckConstraint(
                condition=Q(status="accepted", taker__isnull=False) | ~Q(status="accepted") & Q(taker=None),
                name="accepted_trade_has_a_taker",
            )
        ]

    def get_absolute_url(self) -> str:
        return reverse("trading:trade", args=[self.game.slug, self.pk])

    @property
    def state(self) -> "Trade.Status":
        """Return the status, counting an overdue offer as expired before the sweep has reached it."""
        overdue = self.status == self.Status.OPEN and self.expires_at <= timezone.now()
        return self.Status.EXPIRED if overdue else self.Status(self.status)

    @property
    def is_open(self) -> bool:
        return self.state == self.Status.OPEN


class TradeCard(models.Model):
    """One card of a trade's terms, by which the board is searched."""

    trade = models.ForeignKey(Trade, models.CASCADE, related_name="cards")
    card = models.ForeignKey(Card, **SHARED_ROW)
    given = models.BooleanField(help_text="By the maker, or else asked for.")
    copies = models.PositiveIntegerField()


class Trader(models.Model):
    """A player's choices about trading, and a summary of their binder that makes matching quick."""

    wallet = models.OneToOneField(Wallet, models.CASCADE, related_name="trader")
    game = models.ForeignKey(Game, **SHARED_ROW)
    findable = models.BooleanField(default=False)
    takes_offers = models.BooleanField(default=True)
    owned = models.BinaryField(default=b"", help_text="One bit for each of the game's cards, by rising id.")
    doubles = models.BinaryField(default=b"", help_text="Likewise, for cards held twice or more.")
    entry_id = models.BigIntegerField(null=True, help_text="The last journal entry that those two reflect.")


class TradeBlock(models.Model):
    wallet = models.ForeignKey(Wallet, models.CASCADE, related_name="trade_blocks", db_index=False)
    blocked = models.ForeignKey(Wallet, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["wallet", "blocked"], name="one_block_per_pair")]
