"""Finds, makes and locks players' wallets."""

import secrets
from typing import Any, NamedTuple

from django.dispatch import Signal

from accounts.models import User
from collecting.journal.checks import require_funds
from collecting.journal.transfers import Move, transfer
from collecting.models import MAIN, Game, LedgerEntry, Wallet
from collecting.models.journal import ADJUSTMENT, STARTING_BALANCE, STARTING_TOP_UP
from guards import sql
from guards.refusals import Busy
from guards.transactions import action

__all__ = [
    "Entry",
    "Reason",
    "adjustment",
    "lock_wallet",
    "match_played",
    "player_came",
    "player_entered",
    "record",
    "require_funds",
    "wallet_of",
]

Reason = LedgerEntry.Reason

# Sent with the locked `wallet`, once, when its player first comes to the published game.
player_entered = Signal()
# Sent with `wallet` whenever its player is at the game themselves.
player_came = Signal()
# Sent with the locked `wallet` and `won`, when its player has finished a match that counts as played.
match_played = Signal()


def wallet_of(game: Game, user: User, *, entering: bool = True) -> Wallet:
    """Return the player's wallet. The first call makes it, and pays the starting balance.

    Whoever only looks at another's wallet, or gives to it, is not `entering`.
    """
    wallet = _find(game, user, lock=False, entering=entering) or _enter(game, user, entering)
    if entering:
        player_came.send(Wallet, wallet=wallet)
    return wallet


def lock_wallet(game: Game, user: User, *, entering: bool = True) -> Wallet:
    """Return `wallet_of`, held until the transaction ends. Whoever needs several takes them by user id."""
    return _find(game, user, lock=True, entering=entering) or _enter(game, user, entering)


def _find(game: Game, user: User, lock: bool, entering: bool) -> Wallet | None:
    """Return the wallet, unless it has yet to be made or entered."""
    wallets = Wallet.objects.select_for_update(no_key=True) if lock else Wallet.objects
    wallet = next(iter(wallets.filter(user_id=user.pk, game_id=game.pk)), None)
    if wallet is None or (entering and game.published and not wallet.entered):
        return None
    wallet.game, wallet.user = game, user
    return wallet


@action()
def _enter(game: Game, user: User, entering: bool) -> Wallet:
    made = sql.insert(
        "collecting_wallet",
        "game_id, user_id, balance, pity, entered, created_at",
        [(game.pk, user.pk, 0, "{}", False, sql.now())],
        "ON CONFLICT (user_id, game_id) DO NOTHING RETURNING id",
    )
    wallet = lock_wallet(game, user, entering=False)
    if made:
        if user.is_server_owned and not User.objects.filter(pk=user.pk, is_active=True).exists():
            raise Busy  # Their wallet has just passed to a site account, which a second try finds.
        transfer(Move(wallet, STARTING_BALANCE, wallet.pk, currency={MAIN: game.starting_balance}))
    if entering and game.published and not wallet.entered:
        if not made:
            _top_up(wallet)
        wallet.entered = True
        wallet.save(update_fields=["entered"])
        player_entered.send(Wallet, wallet=wallet)
    return wallet


def _top_up(wallet: Wallet) -> None:
    """Pay whatever the starting balance has risen by since the wallet was made."""
    paid = wallet.journal.filter(kind=STARTING_BALANCE, source_id=wallet.pk).first()
    if (due := wallet.game.starting_balance - (paid.currency[MAIN] if paid else 0)) > 0:
        transfer(Move(wallet, STARTING_TOP_UP if paid else STARTING_BALANCE, wallet.pk, currency={MAIN: due}))


class Entry(NamedTuple):
    amount: int
    reason: Reason
    source_id: int
    note: str = ""


def record(wallet: Wallet, *entries: Entry) -> None:
    """Change a wallet's main balance, through the journal. Noughts are left out."""
    transfer(
        *(Move(wallet, str(reason), source, note, {MAIN: amount}) for amount, reason, source, note in entries)
    )


def adjustment(wallet: Wallet, **lines: Any) -> None:
    """Write a `Move` that has no cause on record, for the released functions that name none."""
    move = Move(wallet, ADJUSTMENT, secrets.randbits(53), **lines)
    transfer(move, check_maximum=False, check_room=False)
