"""What a wallet must have, and have room for: funds, copies and inventory slots."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from django.db.models import Sum
from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _

from collecting.journal.currencies import balance_of, currency_named
from collecting.models import MAIN, Card, Holding, Wallet
from guards import limits, sql
from guards.refusals import InsufficientFunds, Invalid, InventoryFull, Refusal

COPIES = Holding.objects.values_list("card_id", "copies")
MAXIMA = Card.with_retired.order_by().values_list(
    "pk", "code", "name", *(Coalesce(name, f"rarity__{name}") for name in ("max_copies", "refund"))
)


class NotOwned(Refusal):
    code = "not_owned"


class MaxCopies(Refusal):
    code = "max_copies"


def require_funds(wallet: Wallet, amount: int, currency: str = MAIN) -> None:
    """Refuse unless the player can pay this much."""
    if amount > 0:
        require_balance(wallet, currency, balance_of(wallet, currency), -amount)


def require_balance(wallet: Wallet, currency: str, balance: int, change: int) -> None:
    """Refuse a change that would take this balance below nought, or past the most that a wallet holds."""
    if (short := -change - balance) > 0:
        name = currency_named(wallet.game, currency).name
        raise InsufficientFunds(
            _("That costs %(cost)d %(currency)s and you have %(balance)d. You need %(short)d more.")
            % {"cost": -change, "currency": name, "balance": balance, "short": short},
            cost=-change,
            balance=balance,
            needed=short,
            currency=currency,
        )
    if balance + change > limits.MAX_BALANCE:
        raise Invalid(_("A wallet holds %d at most.") % limits.MAX_BALANCE)


class Copies(NamedTuple):
    """A player's copies of one card, with its maximum and its refund."""

    code: str
    name: str
    owned: int
    most: int | None
    refund: int

    def fitting(self, offered: int) -> int:
        """Return how many of so many more copies the player may hold."""
        return offered if self.most is None else max(0, min(offered, self.most - self.owned))


def copies_by_card(wallet: Wallet, card_ids: Collection[int]) -> dict[int, Copies]:
    """Return the player's `Copies` of each of these cards of their game, by id."""
    cards, held = MAXIMA.filter(game_id=wallet.game_id), COPIES.filter(wallet_id=wallet.pk)
    if len(card_ids) < sql.MOST_VALUES:
        cards, held = cards.filter(pk__in=card_ids), held.filter(card_id__in=card_ids)
    owned = dict(held)
    return {
        pk: Copies(code, name, owned.get(pk, 0), most or wallet.game.max_copies, refund)
        for pk, code, name, most, refund in cards
    }


def require_copies(wallet: Wallet, changes: Mapping[int, int], check_maximum: bool = True) -> None:
    """Refuse to take copies that the player lacks, or to add copies past a card's maximum."""
    asked = {pk: change for pk, change in changes.items() if change < 0 or (change and check_maximum)}
    found = copies_by_card(wallet, asked) if asked else {}
    for pk, change in asked.items():
        held = found[pk]
        facts = {"player": wallet.user.shown_name, "owned": held.owned, "name": held.name, "most": held.most}
        if held.owned + change < 0:
            detail = _("That needs %(needed)d of “%(name)s”, and %(player)s holds %(owned)d.")
            raise NotOwned(detail % {**facts, "needed": -change}, card=held.code, owned=held.owned)
        if change > 0 and held.fitting(change) < change:
            detail = _("%(player)s holds %(owned)d of “%(name)s”, and the maximum is %(most)d.")
            raise MaxCopies(detail % facts, card=held.code, max_copies=held.most, owned=held.owned)


def slots_used(wallet: Wallet) -> int:
    """Count the player's inventory slots in use: each copy, sealed pack and box takes one."""
    copies: int = wallet.holdings.aggregate(total=Sum("copies", default=0))["total"]
    return copies + wallet.sealed.filter(opened_at=None).count()


def free_slots(wallet: Wallet) -> int | None:
    """Count the player's free inventory slots, or return None where the game has no limit."""
    slots = wallet.game.inventory_slots
    return None if slots is None else slots - slots_used(wallet)


def require_room(free: int | None, needed: int) -> None:
    """Refuse unless so many slots are free."""
    if free is not None and free < needed:
        facts = {"needed": needed, "free": max(free, 0)}
        raise InventoryFull(
            _("That needs %(needed)d free inventory slots, and there are %(free)d.") % facts, **facts
        )
