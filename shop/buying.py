"""Sells sealed packs and boxes."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from accounts.models import User
from collecting import ledger
from collecting.journal.currencies import currency_named
from collecting.journal.transfers import Move, new_sealed, transfer
from collecting.models import Box, Game, PackType, Wallet
from guards import limits, metrics
from guards.refusals import Invalid, NotFound, PackInvalid, PriceChanged
from guards.transactions import action
from shop.models import PURCHASE, Purchase, Sealed
from shop.offers.terms import Product, require_available


class Bought(NamedTuple):
    wallet: Wallet
    sealed: list[Sealed]


def find_product(game: Game, pack: str | None, box: str | None) -> PackType | Box:
    if (pack is None) == (box is None):
        raise Invalid(_("Name either a pack or a box."), "pack")
    if pack is not None and (pack_type := game.pack_types.filter(slug=pack).first()):
        return pack_type
    if box is not None and (found := game.boxes.select_related("pack").filter(slug=box).first()):
        return found
    raise NotFound(_("This game has no pack or box “%s”.") % (pack or box))


def check_quantity(quantity: int) -> None:
    if not 1 <= quantity <= limits.MAX_QUANTITY:
        raise Invalid(_("The quantity must be from 1 to %d.") % limits.MAX_QUANTITY, "quantity")


def require_price(game: Game, product: Product, expected_cost: int | None) -> None:
    """Refuse a purchase at any price but the one that the player was shown."""
    if expected_cost is not None and expected_cost != product.cost:
        currency = currency_named(game, product.currency).name
        facts = {"name": product.name, "cost": product.cost, "currency": currency, "shown": expected_cost}
        raise PriceChanged(
            _("“%(name)s” now costs %(cost)d %(currency)s each, not %(shown)d. Nothing was charged.") % facts,
            cost=product.cost,
        )


@action()
def buy(
    game: Game,
    user: User,
    *,
    pack: str | None = None,
    box: str | None = None,
    quantity: int = 1,
    expected_cost: int | None = None,
) -> Bought:
    """Charge the player for sealed packs or boxes. `expected_cost` is the price of one, as shown."""
    check_quantity(quantity)
    wallet = ledger.lock_wallet(game, user)
    product = find_product(game, pack, box)
    pack_type, box_id = (product.pack, product.pk) if isinstance(product, Box) else (product, None)
    if product.cost is None:
        raise Invalid(_("“%s” is not sold in the shop.") % product.name, "box" if box else "pack")
    if not pack_type.recipe_digest:
        raise PackInvalid(_("This pack cannot be bought: %s") % pack_type.problem)
    require_available(product, wallet, quantity)
    require_price(game, product, expected_cost)
    purchase = Purchase.objects.create(
        wallet=wallet,
        pack_type=pack_type,
        box_id=box_id,
        quantity=quantity,
        cost=product.cost,
        currency=product.currency,
    )
    sealed = new_sealed(product, quantity, purchase=purchase)
    price, note = {product.currency: -product.cost * quantity}, f"{quantity} × {product.name}"
    transfer(Move(wallet, PURCHASE, purchase.pk, note, price, sealed_in=sealed), locked=wallet)
    metrics.count_once_committed(metrics.PURCHASES)
    return Bought(wallet, sealed)
