"""The terms on which simulated players collect."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from math import ceil


@dataclass(frozen=True)
class Economy:
    """A game's prices and rewards, with the creator's assumptions about how it is played."""

    price: int | None  # None if the pack is not sold
    craft_costs: Mapping[str, int]  # by rarity; empty if players do not craft
    tokens: Sequence[str] = ()  # codes, which nobody collects
    rarities: Sequence[str] = ()  # in the order in which to list them
    copies: int = 1
    scrap: bool = True
    starting_balance: int = 0
    per_match: float = 0
    matches_per_day: int = 5
    daily_cap: int | None = None
    currency: str = ""  # the name of the price's currency, unless that is the one that matches pay
    craft_currency: str = ""  # the name of the refunds' and crafting's, unless that is the price's
    card_craft_costs: Mapping[str, int] = field(default_factory=dict)  # by code, where not its rarity's

    def matches_for(self, currency: float) -> int | None:
        """Count the matches that pay for an amount, or return None if no number of them would."""
        if self.currency and currency > 0:
            return None
        per_match = self.per_match
        if self.daily_cap is not None:
            per_match = min(per_match, self.daily_cap / self.matches_per_day)
        if (owed := currency - self.starting_balance) <= 0:
            return 0
        return ceil(owed / per_match - 1e-9) if per_match else None
