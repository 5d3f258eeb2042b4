from typing import Any

from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from collecting.models import MAIN, Box, Card, PackType, Wallet
from collecting.models import Sealed as Sealed
from collecting.models.fields import SHARED_ROW
from collecting.models.journal import add_kind
from shop.giftcodes import models as gift_code_models  # noqa: F401
from shop.offers import models as offer_models  # noqa: F401
from shop.quests import models as quest_models  # noqa: F401
from shop.receipts.models import SigningKey as SigningKey
from shop.trading import models as trading_models  # noqa: F401

UNINDEXED_SHARED_ROW: dict[str, Any] = SHARED_ROW | {"db_index": False}

PURCHASE = add_kind("purchase", _("Purchase"), "shop.Purchase", event="purchase.made")
GRANT = add_kind("grant", _("Grant"), "shop.Grant", event="grant.made", inbox=True)
OPENING = add_kind("opening", _("Pack opened"), "shop.Opening", event="pack.opened")
add_kind("refund", _("Refund"), "shop.Opening")  # the ledger's word for an opening
UNBOXING = add_kind("unboxing", _("Box opened"), "shop.Sealed", event="box.opened")
CRAFT = add_kind("craft", _("Crafted"), "shop.Craft", event="card.crafted")
SCRAP = add_kind("scrap", _("Scrapped"), "shop.Craft", event="card.scrapped")


class Purchase(models.Model):
    wallet = models.ForeignKey(Wallet, models.PROTECT, related_name="purchases")
    pack_type = models.ForeignKey(PackType, **SHARED_ROW)
    box = models.ForeignKey(Box, null=True, **UNINDEXED_SHARED_ROW)
    quantity = models.PositiveIntegerField()
    cost = models.PositiveBigIntegerField(help_text="Of each.")
    currency = models.CharField(max_length=30, db_default=MAIN)
    created_at = models.DateTimeField(auto_now_add=True)


class Grant(models.Model):
    """A gift from a game's members or server: goods, or currency and a quantity of one pack, box or card."""

    wallet = models.ForeignKey(Wallet, models.PROTECT, related_name="grants")
    currency = models.PositiveBigIntegerField(default=0)
    pack_type = models.ForeignKey(PackType, null=True, **UNINDEXED_SHARED_ROW)
    box = models.ForeignKey(Box, null=True, **UNINDEXED_SHARED_ROW)
    card = models.ForeignKey(Card, null=True, **UNINDEXED_SHARED_ROW)
    quantity = models.PositiveIntegerField(default=0)
    goods = models.JSONField(null=True, help_text="Where the fields above cannot say what was given.")
    reason = models.CharField(max_length=500, blank=True)
    by = models.ForeignKey(User, null=True, help_text="Empty for a server key.", **UNINDEXED_SHARED_ROW)
    created_at = models.DateTimeField(auto_now_add=True)

    @property
    def as_goods(self) -> Any:
        """Return what was given, as goods."""
        goods: dict[str, Any] = {"currency": {MAIN: self.currency}} if self.currency else {}
        if self.card:
            goods["cards"] = {self.card.code: self.quantity}
        elif product := self.box or self.pack_type:
            goods["boxes" if self.box else "packs"] = {product.slug: self.quantity}
        return self.goods or goods


class Opening(models.Model):
    """What came out of a pack, as things were named on the day, and all that is needed to deal it again."""

    sealed = models.OneToOneField(Sealed, models.PROTECT, related_name="opening")
    wallet = models.ForeignKey(Wallet, models.PROTECT, related_name="openings", db_index=False)
    pack_type = models.ForeignKey(PackType, **SHARED_ROW)
    pack_slug = models.CharField(max_length=60)
    pack_name = models.CharField(max_length=200)
    recipe_digest = models.CharField(max_length=64)
    client_seed = models.CharField(max_length=200, blank=True)
    state = models.JSONField(help_text="The pity and ownership that the deal read.")
    cards = models.JSONField(help_text="In dealing order, as Dealt.to_json() writes them.")
    opened_at = models.DateTimeField()

    class Meta:
        indexes = [models.Index(fields=["wallet", "id"])]


class Craft(models.Model):
    """Copies crafted (positive, for a price) or scrapped (negative, for a refund)."""

    wallet = models.ForeignKey(Wallet, models.PROTECT, related_name="crafts")
    card = models.ForeignKey(Card, **UNINDEXED_SHARED_ROW)
    copies = models.BigIntegerField()
    amount = models.BigIntegerField(help_text="The change of balance.")
    created_at = models.DateTimeField(auto_now_add=True)
