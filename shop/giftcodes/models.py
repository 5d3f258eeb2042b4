from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from collecting.models import Game, Wallet
from collecting.models.fields import StoredGoods
from collecting.models.journal import add_kind

GIFT_CODE = add_kind("gift_code", _("Gift code"), "shop.Redemption", event="code.redeemed", inbox=True)


class GiftBatch(models.Model):
    """Codes that were made together, and give the same goods."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="gift_batches")
    name = models.CharField(max_length=100, blank=True)
    goods = StoredGoods()
    one_per_player = models.BooleanField(default=False)
    expires_at = models.DateTimeField(null=True)
    created_at = models.DateTimeField(auto_now_add=True)

    @property
    def title(self) -> str:
        return self.name or str(_("A gift"))

    @property
    def expired(self) -> bool:
        return self.expires_at is not None and self.expires_at <= timezone.now()


class GiftCode(models.Model):
    batch = models.ForeignKey(GiftBatch, models.CASCADE, related_name="codes")
    game = models.ForeignKey(Game, models.CASCADE, related_name="gift_codes", db_index=False)
    code = models.CharField(max_length=40)
    key = models.CharField(max_length=40, help_text="What every spelling of the code comes to.")
    uses = models.PositiveIntegerField(
        null=True, help_text="How many players may redeem it. Empty: any number."
    )
    used = models.PositiveIntegerField(default=0)
    revoked_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "key"], name="one_gift_code_per_key"),
            models.CheckConstraint(
                condition=Q(uses=None) | Q(used__lte=F("uses")), name="code_is_not_overused"
            ),
        ]

    def get_absolute_url(self) -> str:
        return reverse("gift", args=[self.game.slug, self.code])

    @property
    def used_up(self) -> bool:
        return self.uses is not None and self.used >= self.uses


class Redemption(models.Model):
    code = models.ForeignKey(GiftCode, models.PROTECT, related_name="redemptions", db_index=False)
    wallet = models.ForeignKey(Wallet, models.PROTECT, related_name="redemptions")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["code", "wallet"], name="one_redemption_per_player")]
