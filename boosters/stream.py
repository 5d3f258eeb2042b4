"""The only source of chance in a deal. Receipts rest on every detail here, so none may change."""

from bisect import bisect_right
from collections.abc import Sequence
from hashlib import shake_256


class Stream:
    """Whole numbers read from the output of SHAKE-256 over a seed."""

    __slots__ = ("_at", "_bytes", "_source")

    def __init__(self, seed: bytes) -> None:
        self._source = shake_256(seed)
        self._bytes = self._source.digest(136)
        self._at = 0

    def below(self, bound: int) -> int:
        """Draw one of 0 to bound - 1, each equally likely. A reading past the bound is thrown away."""
        if bound <= 1:
            return 0
        bits = (bound - 1).bit_length()
        width, mask = (bits + 7) >> 3, (1 << bits) - 1
        while True:
            start = self._at
            self._at = end = start + width
            if end > len(self._bytes):
                self._bytes = self._source.digest(4 * end)
            number = int.from_bytes(self._bytes[start:end]) & mask
            if number < bound:
                return number

    def pick(self, totals: Sequence[int]) -> int:
        """Draw an index, by weight. `totals` are the running totals of the weights."""
        return 0 if len(totals) == 1 else bisect_right(totals, self.below(totals[-1]))
