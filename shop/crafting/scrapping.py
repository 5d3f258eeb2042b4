"""Gives up copies for their rarity's refund."""

from django.utils.translation import gettext as _

from accounts.models import User
from collecting.binder.contents import Binder
from collecting.binder.spares import (
    can_scrap,
    decks_holding,
    left_short,
    shortfall_warning,
    spares_of,
    summed,
)
from collecting.display import find_face
from collecting.journal.checks import NotOwned as NotOwned
from collecting.models import Game
from guards.refusals import PriceChanged, Refusal
from guards.transactions import action
from shop.buying import check_quantity
from shop.crafting.crafting import Change, CraftResult, copies_of, lock_at_todays_prices, settle


class NotScrappable(Refusal):
    code = "not_scrappable"


class CopiesChanged(Refusal):
    code = "copies_changed"


class NeededByDeck(Refusal):
    code = "needed_by_deck"


class NoSpares(Refusal):
    code = "no_spares"


@action()
def scrap(
    game: Game,
    user: User,
    card: str,
    quantity: int = 1,
    expected_refund: int | None = None,
    break_decks: bool = False,
    expected_copies: int | None = None,
) -> CraftResult:
    """Give up copies of a card for their refund. A copy that a saved deck needs goes only with `break_decks`.

    The refund of one copy and the copies held are `expected` as the player was shown them.
    """
    check_quantity(quantity)
    wallet = lock_at_todays_prices(game, user)
    face = find_face(wallet.game, card)
    refund, owned = face.rarity.refund, copies_of(wallet, face)
    facts = {"name": face.name, "refund": refund, "shown": expected_refund, "owned": owned, "asked": quantity}
    if not can_scrap(wallet.game, face):
        raise NotScrappable(_("Scrapping “%(name)s” would pay nothing.") % facts)
    if owned < quantity:
        raise NotOwned(_("You have %(owned)d of “%(name)s”, so cannot scrap %(asked)d.") % facts, owned=owned)
    if expected_copies not in (None, owned):
        detail = _("You now have %(owned)d of “%(name)s”, not %(shown)d. Nothing was scrapped.")
        raise CopiesChanged(detail % {**facts, "shown": expected_copies}, owned=owned)
    if expected_refund not in (None, refund):
        detail = _("Scrapping “%(name)s” now pays %(refund)d, not %(shown)d. Nothing was scrapped.")
        raise PriceChanged(detail % facts, refund=refund)
    short = left_short(wallet, decks_holding(wallet, card), face, owned - quantity)
    if short and not break_decks:
        decks = [{"id": deck.pk, "name": deck.name} for deck in short]
        raise NeededByDeck(shortfall_warning(face, short), decks=decks)
    return settle(wallet, [Change(face, -quantity, refund * quantity, owned - quantity)])


@action()
def scrap_spares(
    game: Game, user: User, expected_refund: int | None = None, expected_copies: int | None = None
) -> CraftResult:
    """Scrap all of the player's spare copies. The expected figures are totals, as they were shown."""
    wallet = lock_at_todays_prices(game, user)
    spares = spares_of(Binder(wallet))
    if not spares:
        raise NoSpares(_("You have no spare copies."))
    total = summed(spares)
    if expected_refund not in (None, total["refund"]) or expected_copies not in (None, total["copies"]):
        detail = _("Your spares have changed: %(copies)d in all, for %(refund)d. Nothing was scrapped.")
        raise PriceChanged(detail % total, **total)
    return settle(wallet, [Change(each.face, -each.copies, each.refund, each.kept) for each in spares])
