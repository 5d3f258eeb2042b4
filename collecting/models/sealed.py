"""Sealed packs and boxes. The journal moves them, so the class is here; its table is the shop's."""

from django.db import models
from django.db.models import Q
from django.db.models.functions import Coalesce

from boosters.receipts import commitment
from collecting.models.fields import SHARED_ROW
from collecting.models.journal import JournalEntry
from collecting.models.packs import Box, PackType
from collecting.models.players import Wallet


class Sealed(models.Model):
    """A pack or box that a player has acquired. It holds no cards: those are dealt when it is opened."""

    wallet = models.ForeignKey(
        Wallet,
        models.PROTECT,
        null=True,
        related_name="sealed",
        db_index=False,
        help_text="Empty while it is held apart, and once it is taken back.",
    )
    pack_type = models.ForeignKey(PackType, help_text="For a box, of the packs inside.", **SHARED_ROW)
    box = models.ForeignKey(Box, null=True, db_index=False, **SHARED_ROW)
    packs_inside = models.PositiveIntegerField(default=0, help_text="As the box was when it was acquired.")
    purchase = models.ForeignKey(
        "shop.Purchase", models.PROTECT, null=True, related_name="sealed", db_index=False
    )
    grant = models.ForeignKey("shop.Grant", models.PROTECT, null=True, related_name="sealed", db_index=False)
    from_box = models.ForeignKey("self", models.PROTECT, null=True, related_name="contents", db_index=False)
    # Secret until the pack is opened: whoever knew it could choose their cards.
    secret_seed = models.CharField(max_length=64, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)
    opened_at = models.DateTimeField(null=True)
    # The entry that last moved it, and which of that entry's packs it is. No move is allowed without.
    entry = models.ForeignKey(JournalEntry, null=True, db_index=False, editable=False, **SHARED_ROW)
    place = models.PositiveIntegerField(null=True, editable=False)

    class Meta:
        app_label = "shop"
        verbose_name_plural = "sealed packs"
        indexes = [models.Index(fields=["wallet", "id"], condition=Q(opened_at=None), name="still_sealed")]
        constraints = [
            models.UniqueConstraint(
                "entry", "place", "pack_type", Coalesce("box", 0), name="one_sealed_per_place_in_entry"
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
