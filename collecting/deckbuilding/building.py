"""The Deck Builder's moves. They put in only copies that the player owns and the rules allow."""

from collections import Counter, defaultdict

from django.utils.translation import gettext as _

from collecting.binder.contents import Binder, Filters
from collecting.deckbuilding.figures import cost_curve, duel_faces, pool_index
from collecting.deckbuilding.saving import lock_deck, store
from collecting.deckbuilding.validation import Fault, allowed_copies, card_fault, usable_copies
from collecting.display import CardFace, find_face
from collecting.models import Game, PlayerDeck, Wallet
from duel.abilities import ABILITIES
from guards.refusals import Refusal
from guards.transactions import action

# The share of a deck that filling aims to give each cost, from 0 up.
GOOD_CURVE = (1, 5, 6, 5, 4, 3, 2)


class NotAllowedInDeck(Refusal):
    code = "not_allowed_in_deck"


@action()
def change_copies(wallet: Wallet, deck_id: int, card: str, change: int) -> PlayerDeck:
    """Add or remove copies of a card. It takes a difference, so that edits from two tabs all count."""
    deck, face = lock_deck(wallet, deck_id), find_face(wallet.game, card)
    copies = max(deck.cards.get(card, 0) + change, 0)
    if change > 0:
        owned = usable_copies(wallet, [card])[card]
        if fault := card_fault(wallet.game, face, copies, owned):
            raise NotAllowedInDeck(_why_not(wallet.game, fault, face), fault=fault.code)
    return store(wallet.game, deck, {**deck.cards, card: copies})


@action()
def complete(wallet: Wallet, deck_id: int) -> PlayerDeck:
    """Takes out what may not stay, then trims or fills towards a good curve while the collection lasts."""
    game, deck = wallet.game, lock_deck(wallet, deck_id)
    faces, pool = duel_faces(game), Binder(wallet, pool_index(game)).browse(Filters(show="owned"))
    owned = usable_copies(wallet, [face.code for face in pool])
    allowed = {face.code: allowed_copies(game, face, owned[face.code]) for face in pool}
    cards = Counter(deck.cards) & Counter(allowed)
    curve = cost_curve(game, cards)

    def crowding(cost: int) -> float:
        return (curve[cost] + 0.5) / GOOD_CURVE[cost]

    while cards.total() > game.deck_size:
        face = max((faces[code] for code in +cards), key=lambda face: (crowding(face.cost), -face.power))
        cards[face.code] -= 1
        curve[face.cost] -= 1

    unused = defaultdict(list)  # by cost, the best last
    for face in sorted(pool, key=_strength):
        if cards[face.code] < allowed[face.code]:
            unused[face.cost].append(face.code)
    while cards.total() < game.deck_size and any(unused.values()):
        cost = min((cost for cost, codes in unused.items() if codes), key=crowding)
        code = unused[cost][-1]
        cards[code] += 1
        curve[cost] += 1
        if cards[code] == allowed[code]:
            unused[cost].pop()
    return store(game, deck, cards)


def _strength(face: CardFace) -> tuple[int, int]:
    return face.power + (ABILITIES[face.ability].worth if face.ability else 0), face.rarity.rank


def _why_not(game: Game, fault: Fault, face: CardFace) -> str:
    facts = {"name": face.name, "most": game.deck_max_copies}
    if fault.code == "over_limit":
        return _("A deck takes %(most)d of “%(name)s” at most.") % facts
    if fault.code == "not_owned" and fault.allowed:
        return _("Every copy of “%(name)s” that you own is in the deck.") % facts
    return fault.detail
