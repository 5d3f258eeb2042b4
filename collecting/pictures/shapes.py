"""The proportions of pictures, as width over height."""

from collections.abc import Iterable, Sequence
from statistics import median_low

from guards.images import picture_size

POKER = 5 / 7
SAMPLE = 9
# From tarot cards to poker cards with bleed, and those on their side. 3:4, 4:3 and 3:2 are usual for art.
CARD_SHAPES = ((0.57, 0.745), (1.385, 1.47))


def are_card_shaped(sizes: Iterable[tuple[int, int]]) -> bool:
    """Say whether most of these pictures have the proportions of a finished card."""
    fits = [any(low <= width / height <= high for low, high in CARD_SHAPES) for width, height in sizes]
    return 2 * sum(fits) > len(fits)


def sample_sizes(names: Sequence[str]) -> list[tuple[int, int]]:
    """Measure a few of these stored pictures, spread over the list."""
    return list(filter(None, map(picture_size, names[:: max(1, len(names) // SAMPLE)][:SAMPLE])))


def usual_shape(names: Sequence[str]) -> float:
    """Return the shape that most of these stored pictures have, within what a page can lay out."""
    shapes = [width / height for width, height in sample_sizes(names)]
    return min(max(median_low(shapes), 0.5), 2) if shapes else POKER
