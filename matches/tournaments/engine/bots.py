"""How a bot chooses a card and builds a deck. It is shown one pack and its own pool, as a player is."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle, islice
from random import Random

FAVOURITES = 2  # colours that a bot settles into
SETTLED_AFTER = 12  # picks
LOYALTY = 2.5  # what a settled bot adds for a card of its colours
WHIM = 0.3
BASICS_SHARE = 0.42  # 17 cards of 40


@dataclass(frozen=True)
class Card:
    code: str
    strength: float = 0
    colours: tuple[str, ...] = ()  # its values of the attribute that the creator named


def strength(rarity: float, cost: int | None, power: int | None) -> float:
    """Rate a card from 0 to 3 by its rarity, from 0 to 1, and by its power for its cost."""
    if power is None:
        return 2 * rarity + 0.4
    return 2 * rarity + power / (power + (power if cost is None else cost) + 1)


def favourite_colours(pool: Sequence[Card]) -> set[str]:
    """Return the colours in which the pool is strongest."""
    totals: dict[str, float] = {}
    for card in pool:
        for colour in card.colours:
            totals[colour] = totals.get(colour, 0) + (1 + card.strength) / len(card.colours)
    return set(sorted(totals, key=lambda colour: (-totals[colour], colour))[:FAVOURITES])


def _worth(card: Card, favourites: set[str], loyalty: float) -> float:
    fit = (set(card.colours) <= favourites) if card.colours else 0.7
    return card.strength + loyalty * fit


def choose(pack: Sequence[Card], pool: Sequence[Card], random: Random) -> int:
    """Return the place in the pack of the card to take: the best at first, later the best of its colours."""
    favourites, loyalty = favourite_colours(pool), LOYALTY * min(len(pool) / SETTLED_AFTER, 1)
    worths = [_worth(card, favourites, loyalty) + random.uniform(0, WHIM) for card in pack]
    return worths.index(max(worths))


def fill_deck(deck: Sequence[Card], spare: Sequence[Card], basics: Sequence[Card], size: int) -> Counter[str]:
    """Trim or fill a deck to `size` with the best spare cards of its colours, and basic cards to match."""
    favourites = favourite_colours([card for card in deck if card not in basics] or spare)

    def best_first(cards: Sequence[Card]) -> list[Card]:
        return sorted(cards, key=lambda card: (-_worth(card, favourites, LOYALTY), card.code))

    chosen = best_first(deck)[:size]
    basics_due = round(size * BASICS_SHARE) - sum(card in basics for card in chosen) if basics else 0
    chosen += best_first(spare)[: max(size - len(chosen) - max(basics_due, 0), 0)]
    matching = [card for card in basics if favourites & set(card.colours)] or basics
    chosen += islice(cycle(matching), size - len(chosen))
    return Counter(card.code for card in chosen)
