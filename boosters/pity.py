"""Pity: better chances after a dry run. It changes which tiers a pack deals, before any card is drawn."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, NamedTuple

from pydantic import Field

from boosters import limits
from boosters.exact import HUNDRED_PERCENT, MILLION
from boosters.plans import Big, Index, Small
from boosters.stream import Stream

CERTAIN = 10**15  # chances here are whole parts of this


class Counter(NamedTuple):
    """One player's standing under one rule of one pack type."""

    dry: int = 0  # packs since the last hit
    has_hit: bool = False

    def after(self, hit: bool) -> "Counter":
        return _JUST_HIT if hit else Counter(self.dry + 1, self.has_hit)


_JUST_HIT = Counter(0, True)


@dataclass(frozen=True)
class PityRule:
    tiers: tuple[str, ...]
    indexes: Annotated[tuple[Index, ...], Field(max_length=limits.TIERS)]  # none, if the rule is idle
    within: int | None = None
    first_within: int | None = None
    soft_from: int | None = None
    soft_step: Big = 0  # a percentage in millionths
    boost_after: int | None = None
    boost: Small = MILLION  # a factor in millionths
    # A pack's chance of rolling a hit, without and with the boost. Kept only where soft pity needs it.
    ordinary: Big = 0
    boosted: Big = 0

    def boosts(self, counter: Counter) -> bool:
        return self.boost_after is not None and counter.dry >= self.boost_after

    def limit(self, counter: Counter) -> int | None:
        """Return the pack of this dry run that is sure to hit."""
        if counter.has_hit or self.first_within is None:
            return self.within
        return min(self.first_within, self.within or self.first_within)

    def packs_left(self, counter: Counter) -> int | None:
        """Return the most packs that can pass until a hit, or None if the rule makes no such promise."""
        limit = self.limit(counter)
        return None if limit is None else max(1, limit - counter.dry)

    def rescue(self, counter: Counter) -> tuple[int, int]:
        """Return the chance, as a fraction, that the next pack is given a hit if it rolls none."""
        if self.packs_left(counter) == 1:
            return 1, 1
        if self.soft_from is None or counter.dry + 1 < self.soft_from or not self.soft_step:
            return 0, 1
        extra = self.soft_step * (counter.dry + 2 - self.soft_from) * (CERTAIN // HUNDRED_PERCENT)
        miss = CERTAIN - (self.boosted if self.boosts(counter) else self.ordinary)
        return (extra, miss) if extra < miss else (1, 1)

    def hits(self, tiers: Sequence[int]) -> bool:
        return any(index in tiers for index in self.indexes)


def apply_pity(
    tiers: list[int],
    rules: Sequence[PityRule],
    counters: Sequence[Counter],
    commonest: Sequence[int],
    guaranteed: int,
    stream: Stream,
) -> None:
    """Force into `tiers` the hits that are due. The first `guaranteed` slots give way last."""
    for position, (rule, counter) in enumerate(zip(rules, counters, strict=True)):
        chance, out_of = rule.rescue(counter)
        if not chance or rule.hits(tiers) or stream.below(out_of) >= chance:
            continue
        # No tier of the rule was dealt, so one more card of its first cannot pass that tier's cap.
        forced = rule.indexes[0]
        kept = [earlier for earlier in rules[:position] if earlier.hits(tiers)]
        order = sorted((slot < guaranteed, commonest.index(tier), -slot) for slot, tier in enumerate(tiers))
        for slot in (-place[2] for place in order):
            changed = [*tiers[:slot], forced, *tiers[slot + 1 :]]
            if all(earlier.hits(changed) for earlier in kept):
                tiers[slot] = forced
                break
