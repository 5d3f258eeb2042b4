"""A player's wishlist."""

from django.utils.translation import gettext as _

from collecting import ledger
from collecting.binder.contents import Binder, Filters
from collecting.display import CardFace, find_face
from collecting.models import Game, Wallet
from guards.refusals import NotFound, Refusal
from guards.transactions import action

MAX_WISHES = 500


class WishlistFull(Refusal):
    code = "wishlist_full"


@action()
def wish(wallet: Wallet, code: str) -> None:
    face = find_face(wallet.game, code)
    if face.retired:
        raise NotFound(_("“%s” is no longer in the game.") % face.name)
    wishes = ledger.lock_wallet(wallet.game, wallet.user).wishes
    if wishes.filter(card__retired=False).exclude(card_id=face.id).count() >= MAX_WISHES:
        raise WishlistFull(_("A wishlist holds %d cards. Take one off first.") % MAX_WISHES)
    wishes.get_or_create(card_id=face.id)


def unwish(wallet: Wallet, code: str) -> None:
    wallet.wishes.filter(card_id=find_face(wallet.game, code).id).delete()


def full_set(game: Game, face: CardFace) -> int:
    """Return the most copies that a player can both hold and play."""
    return min(game.deck_max_copies, face.rarity.max_copies or game.deck_max_copies)


def still_wanted(binder: Binder) -> list[str]:
    """List the codes of the wished cards that the player has no full set of."""
    return [
        face.code
        for face in binder.browse(Filters(show="wished"))
        if not face.retired and binder.copies.get(face.id, 0) < full_set(binder.wallet.game, face)
    ]
