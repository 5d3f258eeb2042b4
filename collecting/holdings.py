"""Reads and changes the copies that a player holds."""

from collections.abc import Collection, Mapping

from django.db.models import F

from collecting.models import Holding, Wallet
from guards import sql
from guards.exact_json import encode

FEW_CODES = 30
MOST_CODES_LISTED = 2000

ALL_CARDS = """SELECT code, card.id, copies
    FROM collecting_card card LEFT JOIN collecting_holding ON wallet_id = %s AND card_id = card.id
    WHERE game_id = %s"""
MANY_CARDS = f"{ALL_CARDS} AND code IN (SELECT key FROM json_each(%s))"
# A look-up for each code: given a join, PostgreSQL would read a small game's every card.
FEW_CARDS = """SELECT code, id,
        (SELECT copies FROM collecting_holding WHERE wallet_id = %s AND card_id = found.id)
    FROM (WITH listed AS MATERIALIZED (
        SELECT key AS code, (SELECT card.id FROM collecting_card card WHERE game_id = %s AND code = key) AS id
        FROM json_each(%s)
    ) SELECT code, id FROM listed WHERE id IS NOT NULL) found"""
ADD_COPIES = """INSERT INTO collecting_holding (wallet_id, card_id, copies)
    SELECT %s, CAST(key AS BIGINT), CAST(CAST(value AS TEXT) AS BIGINT) FROM json_each(%s) WHERE true
    ON CONFLICT (wallet_id, card_id) DO UPDATE SET copies = collecting_holding.copies + excluded.copies"""


def owned(wallet: Wallet) -> dict[str, int]:
    """Copies by card code, for every card that the player holds."""
    return dict(wallet.holdings.filter(copies__gt=0).values_list("card__code", "copies"))


def owns_everything(wallet: Wallet) -> bool:
    return wallet.user_id == wallet.game.owner_id


def look_up(wallet: Wallet, codes: Collection[str]) -> dict[str, tuple[int, int]]:
    """The id of each of these cards, and the player's copies of it."""
    if 0 < len(codes) <= MOST_CODES_LISTED:
        listed = FEW_CARDS if len(codes) <= FEW_CODES else MANY_CARDS
        rows = sql.run(listed, [wallet.pk, wallet.game_id, sql.keys(codes)])
    else:
        rows = sql.run(ALL_CARDS, [wallet.pk, wallet.game_id])
    return {code: (card_id, copies or 0) for code, card_id, copies in rows}


def add_copies(wallet: Wallet, copies: Mapping[int, int]) -> None:
    """Adds to a locked wallet's collection, by card id."""
    if copies:
        by_card = {str(card_id): count for card_id, count in sorted(copies.items())}
        sql.run(ADD_COPIES, [wallet.pk, encode(by_card).decode()])


def remove_copies(wallet: Wallet, card_id: int, copies: int) -> None:
    """Takes from a locked wallet's collection. The database refuses to go below nought."""
    if not Holding.objects.filter(wallet=wallet, card_id=card_id).update(copies=F("copies") - copies):
        raise Holding.DoesNotExist
