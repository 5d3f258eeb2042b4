"""Reads and changes the copies that a player holds."""

from collections.abc import Collection, Mapping

from django.db.models import F

from collecting.models import Holding, Wallet
from guards import sql

MOST_CODES_LISTED = 2000


def owned(wallet: Wallet) -> dict[str, int]:
    """Copies by card code, for every card that the player holds."""
    return dict(wallet.holdings.filter(copies__gt=0).values_list("card__code", "copies"))


def look_up(wallet: Wallet, codes: Collection[str]) -> dict[str, tuple[int, int]]:
    """The id of each of these cards, and the player's copies of it."""
    listed = list(codes) if len(codes) <= MOST_CODES_LISTED else []
    rows = sql.run(
        "SELECT code, id, (SELECT copies FROM collecting_holding WHERE wallet_id = %s AND card_id = card.id)"
        " FROM collecting_card card WHERE game_id = %s"
        + (f" AND code IN ({sql.slots(listed)})" if listed else ""),
        [wallet.pk, wallet.game_id, *listed],
    )
    return {code: (card_id, copies or 0) for code, card_id, copies in rows}


def add_copies(wallet: Wallet, copies: Mapping[int, int]) -> None:
    """Adds to a locked wallet's collection, by card id."""
    sql.insert(
        "collecting_holding",
        "wallet_id, card_id, copies",
        [(wallet.pk, card_id, count) for card_id, count in sorted(copies.items())],
        "ON CONFLICT (wallet_id, card_id) DO UPDATE SET copies = collecting_holding.copies + excluded.copies",
    )


def remove_copies(wallet: Wallet, card_id: int, copies: int) -> None:
    """Takes from a locked wallet's collection. The database refuses to go below nought."""
    if not Holding.objects.filter(wallet=wallet, card_id=card_id).update(copies=F("copies") - copies):
        raise Holding.DoesNotExist
