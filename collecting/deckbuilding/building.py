"""The Deck Builder's moves. They put in only copies that the player owns and the rules allow."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from django.utils.translation import gettext as _

from collecting.binder.contents import Binder, Filters
from collecting.deckbuilding.figures import cost_curve, curve_cost, duel_faces, pool_index
from collecting.deckbuilding.saving import lock_deck, store
from collecting.deckbuilding.validation import (
    Fault,
    allowed_copies,
    card_fault,
    copies_by_base,
    sideboard_of,
    usable_copies,
)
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
def change_copies(
    wallet: Wallet, deck_id: int, card: str, change: int, sideboard: bool = False, move: bool = False
) -> PlayerDeck:
    """Add or remove copies of a card. It takes a difference, so that edits from two tabs all count.

    With `sideboard` the change is to the sideboard. With `move`, copies come from or go to the other part.
    """
    game, deck, face = wallet.game, lock_deck(wallet, deck_id), find_face(wallet.game, card)
    main, side = Counter(deck.cards), Counter(sideboard_of(game, deck))
    here, there = (side, main) if sideboard else (main, side)
    change = max(change, -here[card])
    if move:
        change = min(change, there[card])
        there[card] -= change
    here[card] += change
    if change > 0 and not move:
        copies, owned = main[card] + side[card], usable_copies(wallet, [card])[card]
        others = copies_by_base(game, main + side)[face.base_code] - copies
        if fault := card_fault(game, face, copies, owned, others):
            raise NotAllowedInDeck(_why_not(game, fault, face, others), fault=fault.code)
    return store(game, deck, main, side)


class _Allowance:
    """The copies that may still go into a deck, by what the player owns and the limit that variants share."""

    def __init__(self, game: Game, pool: list[CardFace], owned: Mapping[str, int]) -> None:
        self.bases = {face.code: face.base_code for face in pool}
        self.by_card = Counter({face.code: allowed_copies(game, face, owned[face.code]) for face in pool})
        self.by_base = dict.fromkeys(self.bases.values(), game.deck_max_copies)

    def left(self, code: str) -> int:
        return self.by_card[code] and min(self.by_card[code], self.by_base[self.bases[code]])

    def take(self, cards: Mapping[str, int]) -> Counter[str]:
        """Take as many of these copies as there is room for, and return those."""
        taken = Counter[str]()
        for code, wanted in sorted(cards.items()):
            if copies := min(wanted, self.left(code)):
                taken[code] = copies
                self.by_card[code] -= copies
                self.by_base[self.bases[code]] -= copies
        return taken


@action()
def complete(wallet: Wallet, deck_id: int) -> PlayerDeck:
    """Take out what may not stay, then trim or fill towards a good curve while the collection lasts.

    The sideboard is only trimmed.
    """
    game, deck = wallet.game, lock_deck(wallet, deck_id)
    faces, pool = duel_faces(game), Binder(wallet, pool_index(game)).browse(Filters(show="owned"))
    allowance = _Allowance(game, pool, usable_copies(wallet, [face.code for face in pool]))
    cards = allowance.take(deck.cards)
    side = Counter[str]()
    for code, copies in sorted(sideboard_of(game, deck).items()):
        side += allowance.take({code: min(copies, game.sideboard_size - side.total())})
    curve = cost_curve(game, cards)

    def crowding(cost: int) -> float:
        return (curve[cost] + 0.5) / GOOD_CURVE[cost]

    while cards.total() > game.largest_deck:
        face = max(
            (faces[code] for code in +cards),
            key=lambda face: (crowding(curve_cost(face)), -(face.power or 0)),
        )
        cards[face.code] -= 1
        curve[curve_cost(face)] -= 1

    unused = defaultdict(list)  # by cost, the best last
    for face in sorted(pool, key=_strength):
        unused[curve_cost(face)].append(face.code)
    while cards.total() < game.deck_size and any(unused.values()):
        cost = min((cost for cost, codes in unused.items() if codes), key=crowding)
        if taken := allowance.take({unused[cost][-1]: 1}):
            cards += taken
            curve[cost] += 1
        else:
            unused[cost].pop()
    return store(game, deck, cards, side)


def _strength(face: CardFace) -> tuple[int, int]:
    return (face.power or 0) + (ABILITIES[face.ability].worth if face.ability else 0), face.rarity.rank


def _why_not(game: Game, fault: Fault, face: CardFace, others: int) -> str:
    facts = {"name": face.name, "most": game.deck_max_copies}
    if fault.code == "over_limit" and others:
        return _("A deck takes %(most)d of “%(name)s” at most, counting its variants.") % facts
    if fault.code == "over_limit":
        return _("A deck takes %(most)d of “%(name)s” at most.") % facts
    if fault.code == "not_owned" and fault.allowed:
        return _("Every copy of “%(name)s” that you own is in the deck.") % facts
    return fault.detail
