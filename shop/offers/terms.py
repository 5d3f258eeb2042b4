"""Applies the dates, the limit for each player and the stock of a pack type, box or offer."""

from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import QuerySet, Sum
from django.utils import timezone
from django.utils.translation import gettext as _

from collecting.days import span
from collecting.models import Box, PackType, Wallet
from guards.refusals import Refusal
from shop.models import Purchase
from shop.offers.models import Offer, OfferPurchase

Product = PackType | Box | Offer


class NotOnSale(Refusal):
    code = "not_on_sale"


class SoldOut(Refusal):
    code = "sold_out"


class LimitReached(Refusal):
    code = "limit_reached"


class Availability(NamedTuple):
    """How many of a product can still be bought. None is no limit."""

    in_stock: int | None
    for_player: int | None
    resets_at: datetime | None  # when a daily or weekly limit starts afresh, if the sale is still on by then

    @property
    def most(self) -> int | None:
        return min((left for left in (self.in_stock, self.for_player) if left is not None), default=None)


def availability(product: Product, wallet: Wallet | None, now: datetime) -> Availability:
    """Count what is left of the stock, and of the player's limit. A product with neither takes no query."""
    in_stock = for_player = resets_at = None
    if product.stock is not None:
        in_stock = max(0, product.stock - _total(_sales_of(product)))
    if product.limit and wallet:
        own = _sales_of(product).filter(wallet=wallet)
        if period := product.limit.get("per"):
            began, ends = span(wallet.game, period, now)
            own, resets_at = own.filter(created_at__gte=began), ends if product.in_season(ends) else None
        for_player = max(0, product.limit["count"] - _total(own))
    return Availability(in_stock, for_player, resets_at)


def require_available(product: Product, wallet: Wallet, quantity: int) -> Availability:
    """Refuse a locked wallet's purchase unless the terms allow it. A stock stays locked until the commit."""
    now, name = timezone.now(), product.name
    if not product.in_season(now):
        ended = product.ends_at and product.ends_at <= now
        raise NotOnSale(_("“%s” is no longer on sale.") % name if ended else _("That is not on sale."))
    if product.stock is not None:
        list(type(product)._base_manager.select_for_update(no_key=True).filter(pk=product.pk).values("pk"))
    left = availability(product, wallet, now)
    if left.for_player is not None and left.for_player < quantity:
        detail = (
            _("You can have only %(left)d more of “%(name)s”.")
            if left.for_player
            else _("You have reached the limit for “%(name)s”.")
        )
        resets_at = left.resets_at and left.resets_at.isoformat().replace("+00:00", "Z")
        raise LimitReached(
            detail % {"name": name, "left": left.for_player}, left=left.for_player, resets_at=resets_at
        )
    if left.in_stock is not None and left.in_stock < quantity:
        detail = _("“%(name)s” has only %(left)d left.") if left.in_stock else _("“%(name)s” is sold out.")
        raise SoldOut(detail % {"name": name, "left": left.in_stock}, left=left.in_stock)
    return left


def _sales_of(product: Product) -> QuerySet[Any]:
    if isinstance(product, Offer):
        return OfferPurchase.objects.filter(offer=product)
    if isinstance(product, Box):
        return Purchase.objects.filter(box=product)
    return Purchase.objects.filter(pack_type=product, box=None)


def _total(sales: QuerySet[Any]) -> int:
    return int(sales.aggregate(total=Sum("quantity", default=0))["total"])
