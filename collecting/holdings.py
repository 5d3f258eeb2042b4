"""Reads and changes the copies that a player holds."""

from collections.abc import Collection, Mapping

from django.db.models import F, OuterRef, Subquery

from collecting.models import Card, Holding, Wallet
from guards import sql
from guards.exact_json import encode

MOST_CODES_LISTED = 2000

ADD_COPIES = """INSERT INTO collecting_holding (wallet_id, card_id, copies)
    SELECT %s, CAST(key AS BIGINT), CAST(CAST(value AS TEXT) AS BIGINT) FROM json_each(%s) WHERE true
    ON CONFLICT (wallet_id, card_id) DO UPDATE SET copies = collecting_holding.copies + excluded.copies"""


def owned(wallet: Wallet) -> dict[str, int]:
    """Copies by card code, for every card that the player holds."""
    return dict(wallet.holdings.filter(copies__gt=0).values_list("card__code", "copies"))


def owns_everything(wallet: Wallet) -> bool:
    return wallet.user_id == wallet.game.owner_id


def look_up(wallet: Wallet, codes: Collection[str]) -> dict[str, tuple[int, int]]:
    """Return the id of each of these cards, and the player's copies of it, by code."""
    cards = Card.with_retired.filter(game_id=wallet.game_id).order_by()
    if len(codes) <= MOST_CODES_LISTED:
        cards = cards.filter(code__in=codes)
    held = Subquery(Holding.objects.filter(wallet=wallet, card=OuterRef("pk")).values("copies"))
    return {code: (pk, copies or 0) for code, pk, copies in cards.values_list("code", "pk", held)}


def add_copies(wallet: Wallet, copies: Mapping[int, int]) -> None:
    """Adds to a locked wallet's collection, by card id."""
    if copies:
        by_card = {str(card_id): count for card_id, count in sorted(copies.items())}
        sql.run(ADD_COPIES, [wallet.pk, encode(by_card).decode()])


def remove_copies(wallet: Wallet, card_id: int, copies: int) -> None:
    """Takes from a locked wallet's collection. The database refuses to go below nought."""
    if not Holding.objects.filter(wallet=wallet, card_id=card_id).update(copies=F("copies") - copies):
        raise Holding.DoesNotExist
