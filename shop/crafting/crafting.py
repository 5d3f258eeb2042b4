"""Makes copies of a card for currency."""

from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from collecting import holdings, ledger
from collecting.display import CardFace, find_face
from collecting.models import Game, Wallet
from guards.refusals import PriceChanged, Refusal
from guards.transactions import action
from shop.buying import check_quantity
from shop.inventory import free_slots, require_room
from shop.models import Craft


class NotCraftable(Refusal):
    code = "not_craftable"


class MaxCopies(Refusal):
    code = "max_copies"


class Change(NamedTuple):
    face: CardFace
    copies: int  # negative when scrapped
    amount: int  # negative when crafted
    owned: int  # afterwards


class CraftResult(NamedTuple):
    wallet: Wallet
    changes: list[Change]


@action()
def craft(
    game: Game, user: User, card: str, quantity: int = 1, expected_cost: int | None = None
) -> CraftResult:
    """`expected_cost` is the price of one, as the player was shown it."""
    check_quantity(quantity)
    wallet = lock_at_todays_prices(game, user)
    face = find_face(wallet.game, card)
    cost, most, owned = face.rarity.craft_cost, face.rarity.max_copies, copies_of(wallet, face)
    facts = {"name": face.name, "cost": cost, "shown": expected_cost, "most": most, "owned": owned}
    if cost is None or face.retired:
        raise NotCraftable(_("“%(name)s” cannot be crafted.") % facts)
    if expected_cost not in (None, cost):
        detail = _("“%(name)s” now costs %(cost)d to craft, not %(shown)d. Nothing was charged.")
        raise PriceChanged(detail % facts, cost=cost)
    if most is not None and owned + quantity > most:
        detail = _("You can hold %(most)d of “%(name)s”, and you have %(owned)d.")
        raise MaxCopies(detail % facts, max_copies=most, owned=owned)
    ledger.require_funds(wallet, cost * quantity)
    require_room(free_slots(wallet), quantity)
    holdings.add_copies(wallet, {face.id: quantity})
    return settle(wallet, [Change(face, quantity, -cost * quantity, owned + quantity)])


def lock_at_todays_prices(game: Game, user: User) -> Wallet:
    """The wallet, with its game read again: the creator may have edited it during the wait for the lock."""
    wallet = ledger.lock_wallet(game, user)
    wallet.game = Game.with_retired.get(pk=game.pk)
    return wallet


def copies_of(wallet: Wallet, face: CardFace) -> int:
    return holdings.look_up(wallet, [face.code])[face.code][1]


def settle(wallet: Wallet, changes: list[Change]) -> CraftResult:
    """Writes the history of each change, and charges or pays for it."""
    now = timezone.now()
    rows = [
        Craft(wallet_id=wallet.pk, card_id=face.id, copies=copies, amount=amount, created_at=now)
        for face, copies, amount, _owned in changes
    ]
    Craft.objects.bulk_create(rows)
    entries = [
        ledger.Entry(
            row.amount,
            ledger.Reason.CRAFT if row.copies > 0 else ledger.Reason.SCRAP,
            row.pk,
            f"{abs(row.copies)} × {change.face.name}",
        )
        for row, change in zip(rows, changes, strict=True)
    ]
    ledger.record(wallet, *entries)
    return CraftResult(wallet, changes)


Outcome = CraftResult  # its released name
