"""The cards that a seat plays with: one of the player's decks, or a loaner."""

import random
from collections import Counter
from collections.abc import Iterable

from django.utils.translation import gettext as _

from collecting import models
from collecting.deckbuilding.figures import duel_faces
from collecting.deckbuilding.saving import find_deck
from collecting.deckbuilding.validation import judge
from collecting.display import CardFace, game_cards
from collecting.models import Game, Wallet
from duel.lanes import Card
from duel.loaner import loaner_deck
from guards.refusals import Refusal

# A loaner is picked from this many of the game's cards, however many it has.
LOANER_SAMPLE = 200


class NoCards(Refusal):
    code = "no_cards"


class DeckNotReady(Refusal):
    code = "deck_not_ready"


def playable_faces(game: Game) -> list[CardFace]:
    return [
        face for face in game_cards(game).cards if face.kind == models.Card.Kind.CARD and not face.variant_of
    ]


def chosen_deck(wallet: Wallet, deck_id: int | None) -> list[Card]:
    if deck_id is None:
        return loaner(wallet.game)
    deck, faults = judge(wallet, find_deck(wallet, deck_id))
    if faults:
        raise DeckNotReady(
            _("“%(deck)s” is not ready. %(why)s") % {"deck": deck.name, "why": faults[0].detail}
        )
    return duel_cards(wallet.game, Counter(deck.cards).elements())


def loaner(game: Game) -> list[Card]:
    faces = playable_faces(game)
    if not faces:
        raise NoCards(_("This game has no cards to play with yet."))
    sample = random.sample(faces, min(len(faces), LOANER_SAMPLE))
    return loaner_deck(duel_cards(game, (face.code for face in sample)), str(random.random()))


def duel_cards(game: Game, codes: Iterable[str]) -> list[Card]:
    """Return these cards with the figures that they have in a duel."""
    faces = duel_faces(game)
    return [Card(code, faces[code].cost or 0, faces[code].power or 0, faces[code].ability) for code in codes]
