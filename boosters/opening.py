"""Open packs for a player: pity, duplicate protection, marks and refunds."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from boosters.dealing import deal_tiers, draw_cards, draw_protected
from boosters.pity import Counter
from boosters.recipe import Recipe, RecipeCard
from boosters.stream import Stream

__all__ = ["Counter", "Dealt", "Opened", "Pack", "open_packs", "sample"]

Mark = Literal["new", "max"] | None
_FRESH = Counter()


class Pack(NamedTuple):
    recipe: Recipe
    seed: bytes
    pity_keys: Sequence[str] = ()  # a counter's name for each of the recipe's pity rules


class Dealt(NamedTuple):
    code: str
    name: str
    rarity: str
    tier: str
    reveal: str
    mark: Mark = None  # a card marked "max" is not added to the collection
    refund: int = 0  # paid for it instead

    def to_json(self) -> dict[str, Any]:
        code, name, rarity, tier, reveal, mark, refund = self  # three times as fast as _asdict
        return {
            "code": code,
            "name": name,
            "rarity": rarity,
            "tier": tier,
            "reveal": reveal,
            "mark": mark,
            "refund": refund,
        }


class Opened(NamedTuple):
    cards: list[Dealt]
    state: dict[str, Any]  # what the deal read of the player's history
    counters: dict[str, Counter]  # those that this pack changed


class _Rolled(NamedTuple):
    recipe: Recipe
    stream: Stream
    tiers: list[int]
    cards: list[RecipeCard] | None  # None while the draw waits to hear what the player owns
    before: list[Counter]
    changed: dict[str, Counter]


def open_packs(
    packs: Sequence[Pack],
    counters: Mapping[str, Counter],
    read_owned: Callable[[set[str]], Mapping[str, int]],
) -> list[Opened]:
    """Open the packs in order, exactly as if one by one, with a single call to `read_owned`."""
    standing = dict(counters)
    rolled = [_roll(pack, standing) for pack in packs]
    codes = {card.code for each in rolled for card in each.cards or ()}
    for recipe in {id(each.recipe): each.recipe for each in rolled if each.cards is None}.values():
        codes.update(recipe.codes)
    owned = dict(read_owned(codes))
    return [_hand_over(each, owned) for each in rolled]


def sample(recipe: Recipe, seed: bytes) -> list[Dealt]:
    """Deal a pack for nobody: no pity, no duplicate protection and no marks."""
    stream = Stream(seed)
    tiers = deal_tiers(recipe, stream)
    return [
        Dealt(card.code, card.name, card.rarity, recipe.tiers[tier].name, card.reveal)
        for tier, card in zip(tiers, draw_cards(recipe, tiers, stream), strict=True)
    ]


def _roll(pack: Pack, standing: dict[str, Counter]) -> _Rolled:
    recipe, seed, keys = pack
    if len(keys) != len(recipe.pity):
        raise ValueError(
            f"The recipe has {len(recipe.pity)} pity rules, but {len(keys)} counters were named."
        )
    stream = Stream(seed)
    before = [standing.get(key, _FRESH) for key in keys]
    tiers = deal_tiers(recipe, stream, before)
    changed = {}
    for key, rule, counter in zip(keys, recipe.pity, before, strict=True):
        if (after := counter.after(rule.hits(tiers))) != counter:
            changed[key] = standing[key] = after
    cards = None if recipe.protect_duplicates else draw_cards(recipe, tiers, stream)
    return _Rolled(recipe, stream, tiers, cards, before, changed)


def _hand_over(rolled: _Rolled, owned: dict[str, int]) -> Opened:
    recipe, stream, tiers, cards, before, changed = rolled
    read: dict[str, int] = {}
    if cards is None:
        cards, avoided = draw_protected(recipe, tiers, stream, owned)
        read = {code: owned.get(code, 0) for code in sorted(avoided)}
    dealt = []
    for tier, (code, name, rarity, reveal, max_copies, refund) in zip(tiers, cards, strict=True):
        held = owned.get(code, 0)
        read.setdefault(code, held)
        if max_copies is not None and held >= max_copies:
            dealt.append(Dealt(code, name, rarity, recipe.tiers[tier].name, reveal, "max", refund))
        else:
            owned[code] = held + 1
            dealt.append(Dealt(code, name, rarity, recipe.tiers[tier].name, reveal, None if held else "new"))
    pity = [{"dry": counter.dry, "has_hit": counter.has_hit} for counter in before]
    return Opened(dealt, {"pity": pity, "owned": read}, changed)
