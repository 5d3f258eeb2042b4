"""Cuts recipes into pieces named by their hashes, so that what recipes have in common is stored once.

A recipe becomes a small head that names two pieces. One holds its tiers and upgrades. The other lists the
pieces that hold its cards, which are cut after certain codes, so a change to one card alters one of them.
"""

import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from hashlib import sha256
from itertools import accumulate, pairwise
from sys import intern
from typing import Any, NamedTuple
from zlib import crc32

from pydantic import TypeAdapter

from boosters.recipe import Recipe, RecipeCard, Tier, canonical
from boosters.upgrades import Upgrade

CARDS_IN_PIECE = 128  # on average
Head = dict[str, Any]


class Draws(NamedTuple):
    """What a recipe says about its cards, by their indexes."""

    tiers: tuple[Tier, ...]
    upgrades: tuple[Upgrade, ...]


_DRAWS = TypeAdapter(Draws)


class Cutter:
    """Cuts and hashes many recipes. Cards and tiers that they share in memory are worked on once."""

    def __init__(self) -> None:
        self.pieces: dict[str, str] = {}
        # By the ids of tuples, each of which is held here so that its id is not used again.
        self._cards: dict[int, tuple[object, str, Any]] = {}
        self._draws: dict[tuple[int, int], tuple[object, str, dict[str, str]]] = {}
        self._odds: dict[tuple[int, int, int], tuple[object, tuple[list[str], list[str]]]] = {}

    def cut(self, recipe: Recipe) -> tuple[str, Head]:
        """Return the recipe's digest and its head, and add its pieces to `pieces`."""
        head = replace(recipe, cards=(), tiers=(), upgrades=(), format=1).to_json()
        head["format"] = recipe.format
        cards, hashed = self._cut_cards(recipe.cards)
        draws, texts = self._cut_draws(recipe)
        del head["cards"], head["tiers"]
        # The keys are hashed in order, and "cards" is the first.
        members = {key: canonical(value) for key, value in head.items()} | texts
        hashed = hashed.copy()
        hashed.update("".join(f',"{key}":{members[key]}' for key in sorted(members)).encode() + b"}")
        return hashed.hexdigest(), head | {"cards": cards, "draws": draws}

    def odds_digest(self, recipe: Recipe) -> str:
        """Return `recipe.odds_digest`."""
        key = id(recipe.cards), id(recipe.tiers), id(recipe.upgrades)
        if key not in self._odds:
            self._odds[key] = recipe, recipe.digests_of_draws()
        return recipe.odds_digest_from(*self._odds[key][1])

    def _cut_cards(self, cards: tuple[RecipeCard, ...]) -> tuple[str, Any]:
        if id(cards) not in self._cards:
            texts = [canonical(run) for run in _runs(cards)]
            hashed = sha256(('{"cards":[' + ",".join(text[1:-1] for text in texts) + "]").encode())
            self._cards[id(cards)] = cards, self._add(canonical([self._add(text) for text in texts])), hashed
        return self._cards[id(cards)][1:]

    def _cut_draws(self, recipe: Recipe) -> tuple[str, dict[str, str]]:
        if (key := (id(recipe.tiers), id(recipe.upgrades))) not in self._draws:
            whole = replace(recipe, cards=()).to_json()
            draws: dict[str, Any] = {name: whole[name] for name in ("tiers", "upgrades") if name in whole}
            texts = {name: canonical(value) for name, value in draws.items()}
            for tier in draws["tiers"]:  # as the gaps between indexes, which are shorter
                tier["cards"] = [after - before for before, after in pairwise([0, *tier["cards"]])]
            self._draws[key] = recipe, self._add(canonical(draws)), texts
        return self._draws[key][1:]

    def _add(self, text: str) -> str:
        self.pieces[name := sha256(text.encode()).hexdigest()] = text
        return name


def _runs(cards: tuple[RecipeCard, ...]) -> Iterator[tuple[RecipeCard, ...]]:
    start = 0
    for end, card in enumerate(cards, 1):
        if crc32(card.code.encode()) % CARDS_IN_PIECE == 0 or end in (len(cards), start + 4 * CARDS_IN_PIECE):
            yield cards[start:end]
            start = end


def read_cards(pieces: Iterable[str]) -> tuple[RecipeCard, ...]:
    return tuple(
        RecipeCard(code, name, intern(rarity), intern(reveal), max_copies, refund)
        for piece in pieces
        for code, name, rarity, reveal, max_copies, refund in json.loads(piece)
    )


def read_draws(piece: str) -> Draws:
    draws = json.loads(piece)
    for tier in draws["tiers"]:
        tier["cards"] = list(accumulate(tier["cards"]))
    return _DRAWS.validate_python([draws["tiers"], draws.get("upgrades", ())])


def join(head: Head, cards: tuple[RecipeCard, ...], draws: Draws) -> Recipe:
    """Put a recipe together again. It shares `cards` and `draws` with whatever else was given them."""
    small = {key: value for key, value in head.items() if key != "draws"}
    bare = Recipe.from_json(small | {"cards": (), "tiers": (), "format": 1})
    return replace(bare, cards=cards, tiers=draws.tiers, upgrades=draws.upgrades, format=head["format"])
