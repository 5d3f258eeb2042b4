"""A ready-made deck from any pool of cards, for the AI and for a player who has none."""

from collections.abc import Sequence

from duel.lanes import Card
from duel.rules import shuffled

# The costs that a deck wants, so that each turn has something to play.
COSTS = (1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 5, 6)


def loaner_deck(pool: Sequence[Card], seed: str) -> list[Card]:
    """Twelve cards, each the nearest to its wanted cost. None repeats until the pool runs out."""
    if not pool:
        raise ValueError("A deck needs at least one card to choose from.")
    deck: list[Card] = []
    unused: list[Card] = []
    for cost in shuffled(COSTS, seed):
        unused = unused or shuffled(pool, f"{seed}:{len(deck)}")
        gaps = [abs(card.cost - cost) for card in unused]
        deck.append(unused.pop(gaps.index(min(gaps))))
    return deck
