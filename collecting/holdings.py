"""Reads the copies that a player holds."""

from collections.abc import Collection, Mapping

from django.db.models import OuterRef, Subquery

from collecting.ledger import adjustment
from collecting.models import Card, Holding, Wallet

MOST_CODES_LISTED = 2000


def owned(wallet: Wallet) -> dict[str, int]:
    """Return the player's copies of every card that they hold, by code."""
    return dict(wallet.holdings.filter(copies__gt=0).values_list("card__code", "copies"))


def owns_everything(wallet: Wallet) -> bool:
    """Tell whether the player is the game's creator, who may build with every card."""
    return wallet.user_id == wallet.game.owner_id


def look_up(wallet: Wallet, codes: Collection[str]) -> dict[str, tuple[int, int]]:
    """Return the id of each of these cards, and the player's copies of it, by code."""
    cards = Card.with_retired.filter(game_id=wallet.game_id).order_by()
    if len(codes) <= MOST_CODES_LISTED:
        cards = cards.filter(code__in=codes)
    held = Subquery(Holding.objects.filter(wallet=wallet, card=OuterRef("pk")).values("copies"))
    return {code: (pk, copies or 0) for code, pk, copies in cards.values_list("code", "pk", held)}


def add_copies(wallet: Wallet, copies: Mapping[int, int]) -> None:
    """Add copies by card id, as an adjustment in the journal."""
    adjustment(wallet, cards=copies)


def remove_copies(wallet: Wallet, card_id: int, copies: int) -> None:
    """Take copies of a card, as an adjustment in the journal."""
    wallet.holdings.get(card_id=card_id)
    adjustment(wallet, cards={card_id: -copies})
