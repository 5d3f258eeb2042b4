"""Works out what a game's sets hold back at one moment, and compiles its packs without that."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property

from boosters.catalog import Catalog
from boosters.compiling import compile_pack
from boosters.composition import Composition, Entry
from boosters.errors import InvalidPack
from boosters.recipe import Recipe
from collecting.models import Card, CardSet, Game
from collecting.sets.models import set_key


@dataclass(frozen=True)
class Compiled:
    """A pack's recipe, or else the error that says why it has none."""

    composition: Composition
    recipe: Recipe | None = None
    error: InvalidPack | None = None
    waits: bool = False  # the pack needs an unreleased set, and this is how it will be


class Pools:
    """The cards that a game's packs can draw on at a moment. `catalog` has the unreleased ones too."""

    def __init__(self, game: Game, catalog: Catalog, sets: Sequence[CardSet], at: datetime) -> None:
        self.game, self.sets, self.at = game, sets, at
        self.held_back = [each for each in sets if not each.is_out_at(at)]
        self._keys = {set_key(each.name) for each in self.held_back}
        retired = {set_key(each.name) for each in sets if each.retired}
        names = {card.set for card in catalog.cards} if retired else set()
        self.whole = replace(catalog, retired_sets=frozenset(n for n in names if set_key(n) in retired))

    @cached_property
    def cards(self) -> frozenset[str]:
        """Return the codes of the unreleased cards, deleted ones too. A variant also waits for its base."""
        if not self.held_back:
            return frozenset()
        rows = Card._base_manager.filter(game=self.game).values_list("code", "set", "variant_of__set")
        return frozenset(code for code, *sets in rows if any(map(self._holds_back, sets)))

    @cached_property
    def decks(self) -> frozenset[str]:
        """Return the codes of the creator's decks that hold any unreleased card."""
        return frozenset(deck.code for deck in self.whole.decks if not self.cards.isdisjoint(deck.cards))

    @cached_property
    def released(self) -> Catalog:
        """Return the catalog without the unreleased cards, and without the decks that had no others."""
        decks = [
            replace(deck, cards={code: n for code, n in deck.cards.items() if code not in self.cards})
            for deck in self.whole.decks
        ]
        return replace(
            self.whole,
            cards=[card for card in self.whole.cards if card.code not in self.cards],
            decks=[deck for deck in decks if deck.cards or deck.code not in self.decks],
        )

    def compile(self, name: str, composition: Composition, pack_id: int | None = None) -> Compiled:
        """Compile a pack from the released cards. One that cannot do without the others waits for them."""
        if not self.held_back:
            return _attempt(name, composition, self.whole)
        tied = any(pack_id in each.pack_ids for each in self.held_back)
        if tied or (composition.pool and self._holds_back(composition.pool.set)):
            return replace(self.compile_whole(name, composition), waits=True)
        today = _attempt(name, self._without_unreleased(composition), self.released)
        if today.recipe:
            return today
        later = self.compile_whole(name, composition)
        return replace(later, waits=True) if later.recipe or today.composition != composition else today

    def compile_whole(self, name: str, composition: Composition) -> Compiled:
        """Compile a pack as it will be once every set is out."""
        return _attempt(name, composition, self.whole)

    def _holds_back(self, set_name: str | None) -> bool:
        return bool(set_name) and set_key(set_name or "") in self._keys

    def _without_unreleased(self, composition: Composition) -> Composition:
        def stays(entry: Entry) -> bool:
            emptied = entry.deck in self.decks and entry.deck not in self.released.deck_coded
            return entry.card not in self.cards and not emptied

        left = composition.model_copy(deep=True)
        if left.pool and left.pool.cards:
            left.pool.cards = [code for code in left.pool.cards if code not in self.cards]
        for tier in left.tiers or ():
            tier.entries = list(filter(stays, tier.entries))
        return left


def _attempt(name: str, composition: Composition, catalog: Catalog) -> Compiled:
    try:
        return Compiled(composition, compile_pack(name, composition, catalog))
    except InvalidPack as error:
        return Compiled(composition, error=error)
