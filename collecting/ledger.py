"""Wallets, and the one way in which their balance changes."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from accounts.models import User
from collecting.models import Game, LedgerEntry, Wallet
from guards import limits, sql
from guards.refusals import InsufficientFunds, Invalid
from guards.transactions import action

Reason = LedgerEntry.Reason


class Entry(NamedTuple):
    amount: int
    reason: Reason
    source_id: int
    note: str = ""


def wallet_of(game: Game, user: User) -> Wallet:
    """The player's wallet. The first call makes it, and pays the starting balance."""
    return _find(game, user, lock=False) or _enter(game, user)


def lock_wallet(game: Game, user: User) -> Wallet:
    """The wallet, held until the transaction ends. Whoever needs several takes them in order of user id."""
    return _find(game, user, lock=True) or _enter(game, user)


def _find(game: Game, user: User, lock: bool) -> Wallet | None:
    wallets = Wallet.objects.select_for_update(no_key=True) if lock else Wallet.objects.all()
    wallet = wallets.filter(user=user, game=game).first()
    if wallet:
        wallet.game, wallet.user = game, user
    return wallet


@action()
def _enter(game: Game, user: User) -> Wallet:
    made = sql.insert(
        "collecting_wallet",
        "game_id, user_id, balance, pity, created_at",
        [(game.pk, user.pk, 0, "{}", sql.now())],
        "ON CONFLICT (user_id, game_id) DO NOTHING RETURNING id",
    )
    wallet = lock_wallet(game, user)
    if made:
        record(wallet, Entry(game.starting_balance, Reason.STARTING_BALANCE, wallet.pk))
    return wallet


def require_funds(wallet: Wallet, amount: int) -> None:
    if (short := amount - wallet.balance) > 0:
        figures = {
            "cost": amount,
            "currency": wallet.game.currency,
            "balance": wallet.balance,
            "short": short,
        }
        raise InsufficientFunds(
            _("That costs %(cost)d %(currency)s and you have %(balance)d. You need %(short)d more.")
            % figures,
            cost=amount,
            balance=wallet.balance,
            needed=short,
        )


def record(wallet: Wallet, *entries: Entry) -> None:
    """Appends to the ledger of a locked wallet; the database moves the balance. Noughts are left out."""
    if not entries:
        return
    rows, now = [], sql.now()
    for amount, reason, source_id, note in entries:
        require_funds(wallet, -amount)
        if wallet.balance + amount > limits.MAX_BALANCE:
            raise Invalid(_("A wallet holds %d at most.") % limits.MAX_BALANCE)
        if amount:
            wallet.balance += amount
            rows.append((wallet.pk, amount, wallet.balance, reason.value, source_id, note, now))
    sql.insert(
        "collecting_ledgerentry", "wallet_id, amount, balance, reason, source_id, note, created_at", rows
    )
