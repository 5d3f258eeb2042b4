from typing import NamedTuple

from django.utils.translation import gettext as _

from accounts.models import User
from collecting import ledger
from collecting.models import Box, Game, PackType, Wallet
from guards import limits, metrics
from guards.refusals import Invalid, NotFound, PackInvalid, PriceChanged
from guards.transactions import action
from shop.inventory import free_slots, require_room
from shop.models import Purchase, Sealed
from shop.sealing import seal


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
    """`expected_cost` is the price of one, as the player was shown it."""
    check_quantity(quantity)
    wallet = ledger.lock_wallet(game, user)
    product = find_product(game, pack, box)
    pack_type, box_id = (product.pack, product.pk) if isinstance(product, Box) else (product, None)
    if product.cost is None:
        raise Invalid(_("“%s” is not sold in the shop.") % product.name, "box" if box else "pack")
    if not pack_type.recipe_digest:
        raise PackInvalid(_("This pack cannot be bought: %s") % pack_type.problem)
    if expected_cost is not None and expected_cost != product.cost:
        facts = {
            "name": product.name,
            "cost": product.cost,
            "currency": game.currency,
            "shown": expected_cost,
        }
        raise PriceChanged(
            _("“%(name)s” now costs %(cost)d %(currency)s each, not %(shown)d. Nothing was charged.") % facts,
            cost=product.cost,
        )
    total = product.cost * quantity
    ledger.require_funds(wallet, total)
    require_room(free_slots(wallet), quantity)
    purchase = Purchase.objects.create(
        wallet=wallet, pack_type=pack_type, box_id=box_id, quantity=quantity, cost=product.cost
    )
    sealed = seal(wallet, product, quantity, "purchase", purchase.pk)
    note = f"{quantity} × {product.name}"
    ledger.record(wallet, ledger.Entry(-total, ledger.Reason.PURCHASE, purchase.pk, note))
    metrics.count_once_committed(metrics.PURCHASES)
    return Bought(wallet, sealed)
