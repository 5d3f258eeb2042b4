"""A card's cost, power and ability, with balanced defaults for whatever its creator left out."""

from dataclasses import dataclass
from hashlib import sha256

from duel.abilities import ABILITIES

# What may be stored and printed. `duel_stats` brings such figures within the duel's range.
MAX_COST = 99
MAX_POWER = 99_999

# The power that each cost buys, from 0 to the last turn's energy.
CURVE = (1, 2, 3, 5, 7, 9, 12)
TOP_COST = len(CURVE) - 1
# A game whose typical card is stronger than this counts in other units, such as hit points.
TOP_TYPICAL_POWER = 20

_DEFAULT_COSTS = (1, 1, 1, 2, 2, 2, 3, 3, 4, 4, 5, 6)
# These need later turns to pay off, so a dear card never gets one by default.
_EARLY = ("grow", "scout", "surge")


@dataclass(frozen=True, slots=True)
class Stats:
    cost: int
    power: int
    ability: str


def card_stats(code: str, cost: int | None, power: int | None, ability: str) -> Stats:
    """Keep what was given and fill in the rest. The same code always gets the same defaults."""
    dice = sha256(code.encode(errors="replace")).digest()
    ability = ability if ability in ABILITIES else ""
    blank = cost is None and power is None
    if cost is None:
        if power is None or power > TOP_TYPICAL_POWER:
            cost = _DEFAULT_COSTS[dice[0] % len(_DEFAULT_COSTS)]
        else:
            cost = _fair_cost(power + _worth(ability))
    if blank and not ability and dice[1] % 3:
        choices = [slug for slug in ABILITIES if cost <= 3 or slug not in _EARLY]
        ability = choices[dice[2] % len(choices)]
    if power is None:
        power = max(CURVE[min(cost, TOP_COST)] - _worth(ability), 0)
    return Stats(cost, power, ability)


def duel_stats(code: str, cost: int | None, power: int | None, ability: str, typical_power: int = 0) -> Stats:
    """Return the figures that a card plays with. `typical_power` is the median of its game's given powers."""
    if power is not None and typical_power > TOP_TYPICAL_POWER:
        power = round(power * CURVE[3] / typical_power)
    return card_stats(code, None if cost is None else min(cost, TOP_COST), power, ability)


def _worth(ability: str) -> int:
    return ABILITIES[ability].worth if ability else 0


def _fair_cost(power: int) -> int:
    return next((cost for cost in range(1, TOP_COST) if CURVE[cost] >= power), TOP_COST)
