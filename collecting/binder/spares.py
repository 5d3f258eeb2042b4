"""Which copies a player can do without."""

from collections import Counter
from typing import NamedTuple

from django.utils.translation import ngettext

from collecting.binder.contents import Binder
from collecting.deckbuilding.validation import copies_listed
from collecting.display import CardFace
from collecting.holdings import owns_everything
from collecting.models import Game, PlayerDeck, Wallet


class Spare(NamedTuple):
    face: CardFace
    copies: int
    kept: int

    @property
    def refund(self) -> int:
        return self.copies * self.face.rarity.refund


def can_scrap(game: Game, face: CardFace) -> bool:
    """Tell whether scrapping the card gains the player something: currency, or an inventory slot."""
    return face.rarity.refund > 0 or game.inventory_slots is not None


def decks_holding(wallet: Wallet, code: str) -> list[PlayerDeck]:
    return [deck for deck in wallet.decks.order_by("id") if code in copies_listed(wallet.game, deck)]


def left_short(wallet: Wallet, decks: list[PlayerDeck], face: CardFace, copies: int) -> list[PlayerDeck]:
    """Pick the decks that list more of the card than so many copies."""
    if owns_everything(wallet):
        return []
    return [deck for deck in decks if copies_listed(wallet.game, deck)[face.code] > copies]


def shortfall_warning(face: CardFace, decks: list[PlayerDeck]) -> str:
    if not decks:
        return ""
    return ngettext(
        "Your deck %(decks)s needs this copy of “%(name)s”, and cannot be played without it.",
        "Your decks %(decks)s need this copy of “%(name)s”, and cannot be played without it.",
        len(decks),
    ) % {"decks": ", ".join(f"“{deck.name}”" for deck in decks), "name": face.name}


def spares_of(binder: Binder) -> list[Spare]:
    """List the copies past what a deck can take and past what any saved deck lists, the rarest first."""
    game = binder.wallet.game
    listed = Counter[str]()
    for deck in binder.wallet.decks.all():
        listed |= copies_listed(game, deck)
    spares, held = [], binder.copies
    for face in binder.index.ordered("rarity"):
        if held.get(face.id, 0) > game.deck_max_copies and can_scrap(game, face):
            kept = max(game.deck_max_copies, listed.get(face.code, 0))
            if held[face.id] > kept:
                spares.append(Spare(face, held[face.id] - kept, kept))
    return spares


def summed(spares: list[Spare]) -> dict[str, int]:
    return {"copies": sum(spare.copies for spare in spares), "refund": sum(spare.refund for spare in spares)}
