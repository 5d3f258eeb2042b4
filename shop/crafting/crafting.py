"""Makes copies of a card for currency."""

from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from collecting import holdings, ledger
from collecting.display import CardFace, find_face
from collecting.journal.checks import MaxCopies as MaxCopies
from collecting.journal.transfers import Move, transfer
from collecting.models import Game, Wallet
from guards.refusals import PriceChanged, Refusal
from guards.transactions import action
from shop.buying import check_quantity
from shop.models import CRAFT, SCRAP, Craft


class NotCraftable(Refusal):
    code = "not_craftable"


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
    """Make copies of a card for its crafting cost. `expected_cost` is the price of one, as it was shown."""
    check_quantity(quantity)
    wallet = lock_at_todays_prices(game, user)
    face = find_face(wallet.game, card)
    cost, owned = face.rarity.craft_cost, copies_of(wallet, face)
    facts = {"name": face.name, "cost": cost, "shown": expected_cost}
    if cost is None or face.retired:
        raise NotCraftable(_("“%(name)s” cannot be crafted.") % facts)
    if expected_cost not in (None, cost):
        detail = _("“%(name)s” now costs %(cost)d to craft, not %(shown)d. Nothing was charged.")
        raise PriceChanged(detail % facts, cost=cost)
    return settle(wallet, [Change(face, quantity, -cost * quantity, owned + quantity)])


def lock_at_todays_prices(game: Game, user: User) -> Wallet:
    """Lock the wallet and read its game again, which the creator may have edited during the wait."""
    wallet = ledger.lock_wallet(game, user)
    wallet.game = Game.with_retired.get(pk=game.pk)
    return wallet


def copies_of(wallet: Wallet, face: CardFace) -> int:
    return holdings.look_up(wallet, [face.code])[face.code][1]


def settle(wallet: Wallet, changes: list[Change]) -> CraftResult:
    """Record each change, and move its copies and its price through the journal."""
    now = timezone.now()
    rows = [
        Craft(wallet_id=wallet.pk, card_id=face.id, copies=copies, amount=amount, created_at=now)
        for face, copies, amount, _owned in changes
    ]
    Craft.objects.bulk_create(rows)
    moves = [
        Move(
            wallet,
            CRAFT if row.copies > 0 else SCRAP,
            row.pk,
            f"{abs(row.copies)} × {change.face.name}",
            {wallet.game.craft_currency: row.amount},
            {row.card_id: row.copies},
        )
        for row, change in zip(rows, changes, strict=True)
    ]
    transfer(*moves)
    return CraftResult(wallet, changes)


Outcome = CraftResult  # its released name
