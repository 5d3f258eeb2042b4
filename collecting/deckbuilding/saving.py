"""Writes players' decks. A draft that breaks the game's rules is kept; it only cannot be played."""

from collections.abc import Mapping

from django.utils.translation import gettext as _

from cardfiles.words import one_line
from collecting import ledger
from collecting.deckbuilding import limits
from collecting.display import game_cards
from collecting.models import Game, PlayerDeck, Wallet
from guards.limits import MAX_ID
from guards.refusals import Invalid, NotFound, Refusal
from guards.transactions import action

Cards = Mapping[str, int]


class TooManyDecks(Refusal):
    code = "too_many_decks"


def find_deck(wallet: Wallet, deck_id: int) -> PlayerDeck:
    if deck_id <= MAX_ID and (deck := wallet.decks.filter(pk=deck_id).first()):
        return deck
    raise NotFound(_("You have no such deck."))


def lock_deck(wallet: Wallet, deck_id: int) -> PlayerDeck:
    """Find the deck under its wallet's lock, so that neither another edit nor scrapping passes this one."""
    return find_deck(ledger.lock_wallet(wallet.game, wallet.user), deck_id)


@action()
def create_deck(
    wallet: Wallet, name: str = "", cards: Cards | None = None, sideboard: Cards | None = None
) -> PlayerDeck:
    taken = list(ledger.lock_wallet(wallet.game, wallet.user).decks.values_list("name", flat=True))
    if len(taken) >= limits.MAX_DECKS:
        raise TooManyDecks(_("You can keep %d decks in a game. Delete one first.") % limits.MAX_DECKS)
    numbered = (_("Deck %d") % number for number in range(1, len(taken) + 2))
    name = one_line(name) or next(each for each in numbered if each not in taken)
    return store(wallet.game, PlayerDeck(wallet=wallet, name=_checked_name(name)), cards or {}, sideboard)


@action()
def change_deck(
    wallet: Wallet,
    deck_id: int,
    name: str | None = None,
    cards: Cards | None = None,
    sideboard: Cards | None = None,
) -> PlayerDeck:
    deck = lock_deck(wallet, deck_id)
    if name is not None:
        deck.name = _checked_name(name)
    return store(wallet.game, deck, deck.cards if cards is None else cards, sideboard)


@action()
def delete_deck(wallet: Wallet, deck_id: int) -> None:
    lock_deck(wallet, deck_id).delete()


def store(game: Game, deck: PlayerDeck, cards: Cards, sideboard: Cards | None = None) -> PlayerDeck:
    """Give a locked deck these cards, and this sideboard if one is given."""
    deck.cards = _checked_cards(game, cards, "cards")
    if sideboard is not None and game.sideboard_size:
        deck.sideboard = _checked_cards(game, sideboard, "sideboard")
    elif sideboard and any(sideboard.values()):
        raise Invalid(_("Decks in this game have no sideboard."), "sideboard")
    deck.save()
    return deck


def _checked_name(name: str) -> str:
    name = one_line(name)
    if not 1 <= len(name) <= limits.MAX_NAME:
        raise Invalid(_("A deck's name has 1 to %d characters.") % limits.MAX_NAME, "name")
    return name


def _checked_cards(game: Game, cards: Cards, field: str) -> dict[str, int]:
    if sum(cards.values()) > limits.MAX_CARDS:
        raise Invalid(_("A deck holds %d cards at most.") % limits.MAX_CARDS, field)
    faces = game_cards(game).by_code
    if unknown := [code for code in cards if code not in faces]:
        raise Invalid(_("This game has no card with the code “%s”.") % unknown[0][:100], field)
    return {code: copies for code, copies in cards.items() if copies > 0}
