"""The coupon collector's formula, as a check on the simulated players."""

from collections import Counter
from collections.abc import Iterable

import numpy as np


def mean_packs_to_collect(rates: Iterable[float]) -> float:
    """Packs to see each card once, if card i comes rates[i] times a pack and draws are independent.

    The integral over t of 1 - product(1 - exp(-rate * t)); for n equal cards, one a pack, it is n * H(n).
    """
    kinds = Counter(rates)
    step, start = 0.02, 1e-9 / max(kinds)
    times = np.exp(np.arange(np.log(start), np.log(60 / min(kinds)), step))
    complete = np.ones(len(times))
    for rate, cards in kinds.items():
        complete *= (-np.expm1(-rate * times)) ** cards
    return float(start + step * (times @ (1 - complete)))
