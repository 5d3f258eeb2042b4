"""Reads the copies that a player holds."""

from collections.abc import Collection, Mapping

from collecting.journal.checks import COPIES
from collecting.ledger import adjustment
from collecting.models import Card, Game, Wallet
from collecting.models.visibility import by_revision

MOST_CODES_LISTED = 2000


def owned(wallet: Wallet) -> dict[str, int]:
    """Return the player's copies of every card that they hold, by code."""
    return dict(wallet.holdings.filter(copies__gt=0).values_list("card__code", "copies"))


def owns_everything(wallet: Wallet) -> bool:
    """Tell whether the player is the game's creator, who may build with every card."""
    return wallet.user_id == wallet.game.owner_id


def look_up(wallet: Wallet, codes: Collection[str]) -> dict[str, tuple[int, int]]:
    """Return the id of each of these cards, and the player's copies of it, by code."""
    ids = _card_ids(wallet.game)
    if not ids.keys() >= set(codes):  # the game has been edited since this request read it
        ids = _read_card_ids(wallet.game)
    wanted = {code: ids[code] for code in codes if code in ids}
    held = COPIES.filter(wallet_id=wallet.pk)
    copies = dict(held.filter(card_id__in=wanted.values()) if len(wanted) <= MOST_CODES_LISTED else held)
    return {code: (pk, copies.get(pk, 0)) for code, pk in wanted.items()}


def _read_card_ids(game: Game) -> dict[str, int]:
    return dict(Card.with_retired.filter(game=game).order_by().values_list("code", "pk"))


_card_ids = by_revision(_read_card_ids)  # a card's code never changes


def add_copies(wallet: Wallet, copies: Mapping[int, int]) -> None:
    """Add copies by card id, as an adjustment in the journal."""
    adjustment(wallet, cards=copies)


def remove_copies(wallet: Wallet, card_id: int, copies: int) -> None:
    """Take copies of a card, as an adjustment in the journal."""
    wallet.holdings.get(card_id=card_id)
    adjustment(wallet, cards={card_id: -copies})
