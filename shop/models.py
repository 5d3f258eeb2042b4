from typing import Any

from django.db import models
from django.db.models import Q

from accounts.models import User
from boosters.receipts import commitment
from collecting.models import Box, Card, PackType, Wallet
from collecting.models.fields import SHARED_ROW

UNINDEXED_SHARED_ROW: dict[str, Any] = SHARED_ROW | {"db_index": False}


class Purchase(models.Model):
    wallet = models.ForeignKey(Wallet, models.PROTECT, related_name="purchases")
    pack_type = models.ForeignKey(PackType, **SHARED_ROW)
    box = models.ForeignKey(Box, null=True, **UNINDEXED_SHARED_ROW)
    quantity = models.PositiveIntegerField()
    cost = models.PositiveBigIntegerField(help_text="Of each.")
    created_at = models.DateTimeField(auto_now_add=True)


class Grant(models.Model):
    """A gift from the creator or the game's server: currency, and a quantity of one pack, box or card."""

    wallet = models.ForeignKey(Wallet, models.PROTECT, related_name="grants")
    currency = models.PositiveBigIntegerField(default=0)
    pack_type = models.ForeignKey(PackType, null=True, **UNINDEXED_SHARED_ROW)
    box = models.ForeignKey(Box, null=True, **UNINDEXED_SHARED_ROW)
    card = models.ForeignKey(Card, null=True, **UNINDEXED_SHARED_ROW)
    quantity = models.PositiveIntegerField(default=0)
    reason = models.CharField(max_length=500, blank=True)
    by = models.ForeignKey(User, null=True, help_text="Empty for a server key.", **UNINDEXED_SHARED_ROW)
    created_at = models.DateTimeField(auto_now_add=True)


class Sealed(models.Model):
    """A pack or box that a player has acquired. It holds no cards: those are dealt when it is opened."""

    wallet = models.ForeignKey(Wallet, models.PROTECT, related_name="sealed", db_index=False)
    pack_type = models.ForeignKey(PackType, help_text="For a box, of the packs inside.", **SHARED_ROW)
    box = models.ForeignKey(Box, null=True, **UNINDEXED_SHARED_ROW)
    packs_inside = models.PositiveIntegerField(default=0, help_text="As the box was when it was acquired.")
    purchase = models.ForeignKey(Purchase, models.PROTECT, null=True, related_name="sealed", db_index=False)
    grant = models.ForeignKey(Grant, models.PROTECT, null=True, related_name="sealed", db_index=False)
    from_box = models.ForeignKey("self", models.PROTECT, null=True, related_name="contents", db_index=False)
    # Secret until the pack is opened: whoever knew it could choose their cards.
    secret_seed = models.CharField(max_length=64, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)
    opened_at = models.DateTimeField(null=True)

    class Meta:
        verbose_name_plural = "sealed packs"
        indexes = [models.Index(fields=["wallet", "id"], condition=Q(opened_at=None), name="still_sealed")]
        constraints = [
            models.CheckConstraint(
                name="sealed_has_one_source",
                condition=Q(purchase__isnull=False, grant=None, from_box=None)
                | Q(purchase=None, grant__isnull=False, from_box=None)
                | Q(purchase=None, grant=None, from_box__isnull=False),
            )
        ]

    @property
    def kind(self) -> str:
        return "box" if self.box_id else "pack"

    @property
    def product(self) -> PackType | Box:
        return self.box or self.pack_type

    @property
    def commitment(self) -> str | None:
        return None if self.box_id else commitment(self.secret_seed)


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
