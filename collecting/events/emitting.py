"""Writes events. Each call is one insert, and takes no lock."""

from collections.abc import Mapping, Sequence

from django.db import connection, transaction

from collecting.events.models import GameEvent, event_types
from collecting.models import Game, JournalEntry, Wallet
from collecting.models.journal import KINDS, WALLET_CHANGED
from guards import sql


def emit(game: Game, event_type: str, data: Mapping[str, object], wallet: Wallet | None = None) -> None:
    """Add an event to the game's feed, inside the transaction of the action that it describes.

    The player of `wallet` gets it on their stream too, so `data` must hold no secret from them. It outlives
    a deleted account, so name other things by id or slug, and no player at all.
    """
    if not connection.in_atomic_block:
        raise transaction.TransactionManagementError("An event is emitted inside its action's transaction.")
    if event_type not in event_types():
        raise ValueError(f"Declare {event_type!r} with add_event_type.")
    GameEvent.objects.create(game=game, type=event_type, wallet=wallet, data=data)


def emit_entries(entries: Sequence[JournalEntry]) -> None:
    """Add an event for each journal entry, of the type that its kind declares."""
    now = sql.now()
    rows = [
        (entry.wallet.game_id, _type_of(entry), entry.wallet_id, entry.pk, "{}", now) for entry in entries
    ]
    # Every purchase and opening comes this way, and `bulk_create` takes longer to build than to run.
    sql.insert("collecting_gameevent", "game_id, type, wallet_id, entry_id, data, at", rows)


def _type_of(entry: JournalEntry) -> str:
    return KINDS[entry.kind].event if entry.kind in KINDS else WALLET_CHANGED
