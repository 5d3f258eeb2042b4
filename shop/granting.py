from typing import NamedTuple

from django.utils.translation import gettext as _

from accounts.models import User
from collecting import holdings, ledger
from collecting.display import look_of
from collecting.models import Box, Card, Game, Wallet
from guards import limits
from guards.refusals import Invalid, NotFound
from guards.transactions import action
from shop.buying import check_quantity, find_product
from shop.inventory import free_slots, require_room
from shop.models import Grant, Sealed
from shop.sealing import seal


class Granted(NamedTuple):
    grant: Grant
    wallet: Wallet
    sealed: list[Sealed]


@action()
def grant(
    game: Game,
    player: User,
    *,
    by: User | None = None,
    currency: int = 0,
    pack: str | None = None,
    box: str | None = None,
    card: str | None = None,
    quantity: int = 1,
    reason: str = "",
) -> Granted:
    """Gives currency, or a quantity of one pack, box or card, or both. The caller checks who may."""
    things = sum(thing is not None for thing in (pack, box, card))
    if not 0 <= currency <= limits.MAX_AMOUNT:
        raise Invalid(_("The amount must be from 1 to %d.") % limits.MAX_AMOUNT, "currency")
    if things > 1 or not (things or currency):
        raise Invalid(_("Grant currency, or one pack, box or card."), "currency")
    check_quantity(quantity)
    wallet = ledger.lock_wallet(game, player)
    gift = Grant(wallet=wallet, by=by, currency=currency, quantity=quantity if things else 0, reason=reason)
    product = None
    if card is not None:
        gift.card = _card_with_room(wallet, card, quantity)
    elif things:
        product = find_product(game, pack, box)
        gift.box, gift.pack_type = (product, product.pack) if isinstance(product, Box) else (None, product)
    if things:
        require_room(free_slots(wallet), quantity)
    gift.save()
    ledger.record(wallet, ledger.Entry(currency, ledger.Reason.GRANT, gift.pk, reason))
    if gift.card:
        holdings.add_copies(wallet, {gift.card.pk: quantity})
    return Granted(gift, wallet, seal(wallet, product, quantity, "grant", gift.pk) if product else [])


def _card_with_room(wallet: Wallet, code: str, quantity: int) -> Card:
    card = wallet.game.cards.select_related("rarity").filter(code=code).first()
    if card is None:
        raise NotFound(_("This game has no card “%s”.") % code)
    most = look_of(card.rarity, wallet.game).max_copies
    held = holdings.look_up(wallet, [code])[code][1]
    if most is not None and held + quantity > most:
        facts = {"player": wallet.user, "held": held, "name": card.name, "most": most}
        raise Invalid(
            _("%(player)s holds %(held)d of “%(name)s”, and the maximum is %(most)d.") % facts, "quantity"
        )
    return card
