"""Gives a player goods, on the word of a game's members or its server."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from accounts.models import User
from collecting import ledger
from collecting.journal.checks import MaxCopies
from collecting.journal.goods import Goods, check_goods, give
from collecting.members.changes import goods_in_words, log_support
from collecting.models import MAIN, Box, Game, Wallet
from guards import limits
from guards.refusals import Invalid, NotFound
from guards.transactions import action
from shop.buying import check_quantity, find_product
from shop.models import GRANT, Grant, Sealed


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
    goods: Goods | None = None,
) -> Granted:
    """Give `goods`, or else currency and a quantity of one pack, box or card. The caller checks who may."""
    things = sum(thing is not None for thing in (pack, box, card))
    if not 0 <= currency <= limits.MAX_AMOUNT:
        raise Invalid(_("The amount must be from 1 to %d.") % limits.MAX_AMOUNT, "currency")
    if goods is not None and (things or currency):
        raise Invalid(_("Name everything inside “goods”, or leave “goods” out."), "goods")
    if goods is None and (things > 1 or not (things or currency)):
        raise Invalid(_("Grant currency, or one pack, box or card."), "currency")
    check_quantity(quantity)
    wallet = ledger.lock_wallet(game, player, entering=False)
    gift = Grant(wallet=wallet, by=by, currency=currency, quantity=quantity if things else 0, reason=reason)
    if goods is not None:
        gift.goods = check_goods(game, goods)
        gift.currency = gift.goods.get("currency", {}).get(MAIN, 0)
    elif card is not None:
        gift.card = game.cards.filter(code=card).first()
        if gift.card is None:
            raise NotFound(_("This game has no card “%s”.") % card)
    elif things:
        product = find_product(game, pack, box)
        gift.box, gift.pack_type = (product, product.pack) if isinstance(product, Box) else (None, product)
    gift.save()
    try:
        given = give(wallet, gift.as_goods, GRANT, gift.pk, note=reason, by=by, grant=gift)
    except MaxCopies as refusal:
        if goods is not None:
            raise
        raise Invalid(refusal.detail, "quantity") from refusal  # as this form has always been refused
    if by:
        facts = {"goods": goods_in_words(game, gift.as_goods), "player": player.shown_name}
        log_support(game, by, _("Gave %(goods)s to %(player)s") % facts, player, reason)
    return Granted(gift, wallet, given.sealed)
