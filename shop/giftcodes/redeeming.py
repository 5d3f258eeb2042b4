"""Finds a code as a player typed it, and gives them its goods once."""

from typing import NamedTuple

from django.db.models import F
from django.utils.translation import gettext as _

from collecting import ledger
from collecting.journal.goods import Given, give
from collecting.models import Game, Wallet
from guards import rates
from guards.refusals import NotFound, Refusal
from guards.transactions import action
from shop.giftcodes.models import GIFT_CODE, GiftCode, Redemption
from shop.giftcodes.spelling import key_of


class AlreadyRedeemed(Refusal):
    code = "already_redeemed"


class CodeUsedUp(Refusal):
    code = "code_used_up"


class CodeExpired(Refusal):
    code = "code_expired"


class Redeemed(NamedTuple):
    redemption: Redemption
    given: Given


def find_code(game: Game, typed: str, wallet: Wallet | None, address: str | None) -> GiftCode:
    """Return the code of this spelling. Each try, right or wrong, counts against a rate limit."""
    if wallet:
        rates.spend("gift_code", f"wallet:{wallet.pk}")
    if address:
        rates.spend("gift_code_address" if wallet else "gift_code_visitor", address)
    if code := game.gift_codes.filter(key=key_of(typed)).select_related("batch").first():
        return code
    raise NotFound(_("There is no such code. Check each letter and try again."))


def require_redeemable(code: GiftCode, wallet: Wallet | None) -> None:
    """Refuse a code that this player, or with None a newcomer, cannot redeem."""
    same = {"code__batch": code.batch} if code.batch.one_per_player else {"code": code}
    if wallet and wallet.redemptions.filter(**same).exists():
        raise AlreadyRedeemed(_("You have had this gift already."))
    if code.revoked_at:
        raise CodeExpired(_("This code has been withdrawn."))
    if code.batch.expired:
        raise CodeExpired(_("This code has expired."))
    if code.used_up:
        raise CodeUsedUp(_("This code has been used up."))


@action()
def redeem(wallet: Wallet, code: GiftCode) -> Redeemed:
    """Give the player a code's goods. A copy past a card's maximum is refunded; a refusal uses nothing up."""
    wallet = ledger.lock_wallet(wallet.game, wallet.user)
    stored = GiftCode.objects.filter(pk=code.pk)
    code.refresh_from_db(fields=["used", "revoked_at"], from_queryset=stored.select_for_update(no_key=True))
    require_redeemable(code, wallet)
    stored.update(used=F("used") + 1)
    redemption = Redemption.objects.create(code=code, wallet=wallet)
    given = give(wallet, code.batch.goods, GIFT_CODE, redemption.pk, note=code.batch.name, refund_extra=True)
    return Redeemed(redemption, given)
