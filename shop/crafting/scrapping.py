"""Gives up copies for their rarity's refund."""

from collections import defaultdict

from django.utils.translation import gettext as _

from accounts.models import User
from collecting import holdings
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
from collecting.models import Game
from guards import sql
from guards.refusals import PriceChanged, Refusal
from guards.transactions import action
from shop.buying import check_quantity
from shop.crafting.crafting import Change, CraftResult, copies_of, lock_at_todays_prices, settle


class NotScrappable(Refusal):
    code = "not_scrappable"


class NotOwned(Refusal):
    code = "not_owned"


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
) -> CraftResult:
    """`expected_refund` is for one copy. A copy that a saved deck needs goes only with `break_decks`."""
    check_quantity(quantity)
    wallet = lock_at_todays_prices(game, user)
    face = find_face(wallet.game, card)
    refund, owned = face.rarity.refund, copies_of(wallet, face)
    facts = {"name": face.name, "refund": refund, "shown": expected_refund, "owned": owned, "asked": quantity}
    if not can_scrap(wallet.game, face):
        raise NotScrappable(_("Scrapping “%(name)s” would pay nothing.") % facts)
    if owned < quantity:
        raise NotOwned(_("You have %(owned)d of “%(name)s”, so cannot scrap %(asked)d.") % facts, owned=owned)
    if expected_refund not in (None, refund):
        detail = _("Scrapping “%(name)s” now pays %(refund)d, not %(shown)d. Nothing was scrapped.")
        raise PriceChanged(detail % facts, refund=refund)
    short = left_short(wallet, decks_holding(wallet, card), face, owned - quantity)
    if short and not break_decks:
        decks = [{"id": deck.pk, "name": deck.name} for deck in short]
        raise NeededByDeck(shortfall_warning(face, short), decks=decks)
    holdings.remove_copies(wallet, face.id, quantity)
    return settle(wallet, [Change(face, -quantity, refund * quantity, owned - quantity)])


@action()
def scrap_spares(
    game: Game, user: User, expected_refund: int | None = None, expected_copies: int | None = None
) -> CraftResult:
    """The two expected figures are totals, as the player was shown them."""
    wallet = lock_at_todays_prices(game, user)
    spares = spares_of(Binder(wallet))
    if not spares:
        raise NoSpares(_("You have no spare copies."))
    total = summed(spares)
    if expected_refund not in (None, total["refund"]) or expected_copies not in (None, total["copies"]):
        detail = _("Your spares have changed: %(copies)d in all, for %(refund)d. Nothing was scrapped.")
        raise PriceChanged(detail % total, **total)
    by_kept = defaultdict(list)
    for spare in spares:
        by_kept[spare.kept].append(spare.face.id)
    for kept, ids in by_kept.items():
        for start in range(0, len(ids), sql.MOST_VALUES):
            wallet.holdings.filter(card_id__in=ids[start : start + sql.MOST_VALUES]).update(copies=kept)
    return settle(wallet, [Change(each.face, -each.copies, each.refund, each.kept) for each in spares])
