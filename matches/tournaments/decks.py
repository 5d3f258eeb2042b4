"""A player's deck in an event: any cards of their pool, and as many of the free basic cards as they like."""

from collections import Counter
from collections.abc import Mapping
from uuid import UUID

from django.utils.translation import gettext as _

from collecting.deckbuilding import limits
from collecting.deckbuilding.building import NotAllowedInDeck
from collecting.display import game_cards
from collecting.models import Card, Wallet
from guards.refusals import Invalid
from guards.transactions import action
from matches.tournaments import access
from matches.tournaments.engine import bots
from matches.tournaments.models import Entrant, Status, Tournament
from matches.tournaments.settings import as_bots_see


def allowed_copies(tournament: Tournament, entrant: Entrant) -> Counter[str]:
    """Count the copies of each card that the player's deck may hold. A token may be in none."""
    faces = game_cards(tournament.game).by_code
    pool = Counter(code for code in entrant.pool if faces[code].kind == Card.Kind.CARD)
    return pool | Counter(dict.fromkeys(tournament.basic_cards, tournament.deck_size))


def size_due(tournament: Tournament, entrant: Entrant) -> int:
    """Return the size of the player's deck: the event's, or all that they have if that is less."""
    return min(tournament.deck_size, allowed_copies(tournament, entrant).total())


def is_ready(tournament: Tournament, entrant: Entrant) -> bool:
    return tournament.has_pools and sum(entrant.deck.values()) == size_due(tournament, entrant)


@action()
def replace_deck(wallet: Wallet, pk: UUID, cards: Mapping[str, int]) -> Tournament:
    tournament, entrant = _building(wallet, pk)
    return _store(tournament, entrant, cards)


@action()
def change_copies(wallet: Wallet, pk: UUID, card: str, change: int) -> Tournament:
    """Add or remove copies of a card. It takes a difference, so that edits from two tabs all count."""
    tournament, entrant = _building(wallet, pk)
    return _store(tournament, entrant, {**entrant.deck, card: entrant.deck.get(card, 0) + change})


@action()
def complete_deck(wallet: Wallet, pk: UUID) -> Tournament:
    tournament, entrant = _building(wallet, pk)
    return _store(tournament, entrant, completed(tournament, entrant))


def completed(tournament: Tournament, entrant: Entrant) -> dict[str, int]:
    """Return the player's deck, trimmed or filled to its size as a bot would."""
    allowed, deck = allowed_copies(tournament, entrant), Counter(entrant.deck)
    rated = as_bots_see(tournament.game, allowed)
    spare = [rated[code] for code in (allowed - deck).elements() if code not in tournament.basic_cards]
    basics = [rated[code] for code in tournament.basic_cards]
    chosen = [rated[code] for code in (deck & allowed).elements()]
    return dict(bots.fill_deck(chosen, spare, basics, size_due(tournament, entrant)))


def _building(wallet: Wallet, pk: UUID) -> tuple[Tournament, Entrant]:
    tournament = access.lock(wallet.game, pk)
    entrant = access.require_entrant(tournament, wallet)
    access.require_stage(tournament, Status.BUILDING, Status.PLAYING)
    return tournament, entrant


def _store(tournament: Tournament, entrant: Entrant, cards: Mapping[str, int]) -> Tournament:
    deck, allowed = +Counter(cards), allowed_copies(tournament, entrant)
    if deck.total() > limits.MAX_CARDS:
        raise Invalid(_("A deck holds %d cards at most.") % limits.MAX_CARDS, "cards")
    if too_many := [code for code in deck - allowed if deck[code] > entrant.deck.get(code, 0)]:
        code = too_many[0]
        name = game_cards(tournament.game).by_code[code].name if code in entrant.pool else code
        detail = _("Your pool has %(copies)d of “%(name)s” that a deck can hold.")
        raise NotAllowedInDeck(detail % {"copies": allowed[code], "name": name}, fault="not_in_pool")
    was_ready, entrant.deck = is_ready(tournament, entrant), dict(deck)
    entrant.save(update_fields=["deck"])
    if is_ready(tournament, entrant) != was_ready:
        access.save(tournament)
    return tournament
