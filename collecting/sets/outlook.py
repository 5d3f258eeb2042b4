"""Says beforehand how a set's release, or a released set's retirement, will change each pack."""

from collections import defaultdict
from copy import copy
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from statistics import fmean
from typing import NamedTuple

from django.utils import timezone

from boosters.odds import Odds, odds_of
from boosters.odds.report import CardOdds
from boosters.recipe import Recipe
from collecting.editing.recipes import pools_of
from collecting.models import CardSet, Game, PackType
from collecting.models.visibility import previewing
from collecting.sets.pools import Compiled, Pools


class RarityOdds(NamedTuple):
    cards: int
    per_pack: float
    each_card: float  # the mean chance that a pack holds one given card


@dataclass
class PackChange:
    pack: PackType
    recipe_before: Recipe | None
    recipe_after: Recipe | None
    arrives: bool  # players cannot see the pack until then
    problem: str  # why it could not be opened afterwards

    @cached_property
    def before(self) -> Odds | None:
        return odds_of(self.recipe_before) if self.recipe_before else None

    @cached_property
    def after(self) -> Odds | None:
        return odds_of(self.recipe_after) if self.recipe_after else None

    def rarities(self) -> list[tuple[str, RarityOdds | None, RarityOdds | None]]:
        """List each rarity that the pack deals, the commonest first, with its odds before and after."""
        before, after = _by_rarity(self.before), _by_rarity(self.after)
        either = before | after
        names = sorted(either, key=lambda name: -either[name].per_pack)
        return [(name, before.get(name), after.get(name)) for name in names]


@previewing()
def outlook(game: Game, card_set: CardSet) -> list[PackChange]:
    """List the packs that the set's next step changes. Sets that are due before it count as out."""
    now, changed = timezone.now(), copy(card_set)
    if card_set.state is CardSet.State.SCHEDULED and card_set.releases_at:
        now = card_set.releases_at - timedelta(microseconds=1)
    changed.retired = card_set.retired or card_set.state is CardSet.State.RELEASED
    changed.draft, changed.releases_at = False, None
    before = pools_of(game, now)
    others = [each for each in before.sets if each.pk != card_set.pk]
    after = Pools(game, before.whole, [*others, changed], now)
    changes = []
    for pack in game.pack_types.all():
        old, new = (pools.compile(pack.name, pack.composed, pack.pk) for pools in (before, after))
        if _live_digest(old) != _live_digest(new):
            was, will_be = (None if each.waits else each.recipe for each in (old, new))
            changes.append(PackChange(pack, was, will_be, old.waits, str(new.error or "")))
    return changes


def _live_digest(compiled: Compiled) -> str | None:
    if compiled.waits:
        return None
    return compiled.recipe.odds_digest if compiled.recipe else ""


def _by_rarity(odds: Odds | None) -> dict[str, RarityOdds]:
    grouped: dict[str, list[CardOdds]] = defaultdict(list)
    for card in odds["cards"] if odds else ():
        grouped[card["rarity"]].append(card)
    return {
        name: RarityOdds(
            len(cards),
            sum(card["expected_per_pack"] for card in cards),
            fmean(card["at_least_one"] for card in cards),
        )
        for name, cards in grouped.items()
    }
