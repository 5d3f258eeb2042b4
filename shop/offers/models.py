from django.db import models
from django.utils.translation import gettext_lazy as _

from collecting.journal.currencies import require_currencies
from collecting.models import MAIN, Wallet
from collecting.models.fields import AMOUNT, SHARED_ROW
from collecting.models.goods_parts import GoodsPart
from collecting.models.journal import add_kind
from collecting.models.sales import SaleTerms

OFFER = add_kind("offer", _("Offer"), "shop.OfferPurchase", event="purchase.made")
WELCOME = add_kind("welcome", _("Welcome gift"), "collecting.Wallet", "id", event="welcome.given", inbox=True)


class Offer(SaleTerms, GoodsPart):
    """Any goods for any price."""

    cost = models.PositiveBigIntegerField(default=0, validators=AMOUNT, help_text=_("0 is free."))
    currency = models.SlugField(max_length=30, default=MAIN, db_index=False)
    old_cost = models.PositiveBigIntegerField(
        _("old price"),
        null=True,
        blank=True,
        validators=AMOUNT,
        help_text=_("Shown struck through, if higher."),
    )

    class Meta(GoodsPart.Meta):
        pass

    def check_against_game(self) -> None:
        require_currencies(self.game, [self.currency])


class OfferPurchase(models.Model):
    wallet = models.ForeignKey(Wallet, models.PROTECT, related_name="offer_purchases", db_index=False)
    offer = models.ForeignKey(Offer, **SHARED_ROW)
    quantity = models.PositiveIntegerField()
    cost = models.PositiveBigIntegerField(help_text="Of each.")
    currency = models.CharField(max_length=30)
    number = models.PositiveIntegerField(null=True, help_text="Of the first, where the offer has a stock.")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        indexes = [models.Index(fields=["wallet", "offer", "created_at"])]
