"""Says which offers are on sale, and sells them."""

from datetime import datetime
from typing import Any, cast

from django.utils.translation import gettext as _

from accounts.models import User
from collecting import ledger
from collecting.editing.goods_parts import live_parts, problem_of
from collecting.journal.goods import Goods, check_goods, give, parts_of
from collecting.models import Box, Game
from collecting.sets.goods import holds_unreleased
from guards import metrics
from guards.refusals import Invalid, NotFound, PackInvalid
from guards.transactions import action
from shop.buying import Bought, buy, check_quantity, require_price
from shop.offers.models import OFFER, Offer, OfferPurchase
from shop.offers.terms import NotOnSale, require_available


def offers_on_sale(game: Game, now: datetime) -> list[Offer]:
    """Return the offers that players can see at this moment, in the creator's order."""
    return [offer for offer in live_parts(Offer, game) if offer.in_season(now)]


def place_order(
    game: Game,
    user: User,
    offer: str | None = None,
    pack: str | None = None,
    box: str | None = None,
    **how: Any,
) -> Bought:
    """Buy whichever of an offer, a pack or a box is named."""
    if offer is None:
        return buy(game, user, pack=pack, box=box, **how)
    if pack or box:
        raise Invalid(_("Name one offer, pack or box."), "offer")
    return buy_offer(game, user, offer, **how)


@action()
def buy_offer(
    game: Game, user: User, slug: str, quantity: int = 1, expected_cost: int | None = None
) -> Bought:
    """Charge the player for an offer and give its goods. `expected_cost` is the price of one, as shown."""
    check_quantity(quantity)
    wallet = ledger.lock_wallet(game, user)
    offer = game.offers.filter(slug=slug).first()
    if offer is None or holds_unreleased(game, offer.goods):
        raise NotFound(_("This game has no offer “%s”.") % slug)
    if problem_of(offer):
        raise NotOnSale(_("That is not on sale."))
    left = require_available(offer, wallet, quantity)
    require_price(game, offer, expected_cost)
    goods = check_goods(game, _times(offer.goods, quantity), "quantity")
    for product in parts_of(game, goods).products:
        if not (pack := product.pack if isinstance(product, Box) else product).recipe_digest:
            raise PackInvalid(_("This pack cannot be bought: %s") % pack.problem)
    number = offer.stock - left.in_stock + 1 if offer.stock and left.in_stock else None
    purchase = OfferPurchase.objects.create(
        wallet=wallet, offer=offer, quantity=quantity, cost=offer.cost, currency=offer.currency, number=number
    )
    price = {offer.currency: offer.cost * quantity}
    given = give(wallet, goods, OFFER, purchase.pk, note=_note(purchase), price=price, refund_extra=True)
    metrics.count_once_committed(metrics.PURCHASES)
    return Bought(wallet, given.sealed)


def _times(goods: dict[str, Any], quantity: int) -> Goods:
    many: Any = {
        part: named * quantity if part == "decks" else {key: n * quantity for key, n in named.items()}
        for part, named in goods.items()
    }
    return cast(Goods, many)


def _note(purchase: OfferPurchase) -> str:
    offer, first, quantity = purchase.offer, purchase.number, purchase.quantity
    name = offer.name if quantity == 1 else f"{quantity} × {offer.name}"
    if first is None:
        return name
    numbers = str(first) if quantity == 1 else f"{first}–{first + quantity - 1}"
    return _("%(name)s, no. %(numbers)s of %(stock)d") % {
        "name": name,
        "numbers": numbers,
        "stock": offer.stock,
    }
