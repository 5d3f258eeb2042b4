"""Stores compiled packs, and loads them into each process's cache."""

import json
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from django.db import models

from boosters import pieces
from boosters.outline import Outline
from boosters.recipe import Recipe, RecipeCard
from guards.caching import kept, remember

Value = TypeVar("Value")
BATCH = 5000  # digests in one statement
# Bytes in memory, with the tables that dealing builds on first use.
_CARD_BYTES, _INDEX_BYTES, _MAXIMUM_BYTES, _HEAD_BYTES_A_CHARACTER = 210, 90, 110, 20


class RecipePiece(models.Model):
    """A part of any number of recipes, under its hash. See `boosters.pieces`."""

    digest = models.CharField(primary_key=True, max_length=64)
    unused_since = models.DateTimeField(null=True, db_index=True)
    text = models.TextField()


class StoredRecipe(models.Model):
    """A compiled pack, under its hash. It is kept while a pack type, a receipt or earlier odds rest on it."""

    digest = models.CharField(primary_key=True, max_length=64)
    # A recipe is either whole, as earlier releases stored it, or a head that names its pieces.
    whole = models.JSONField(db_column="body", null=True)
    head = models.JSONField(null=True)
    outline = models.JSONField(null=True)
    dealt = models.BooleanField(default=False, help_text="The sweep has seen an opening that it dealt.")
    unused_since = models.DateTimeField(null=True)

    @property
    def body(self) -> Any:
        """Return the recipe as a receipt holds it, read from the database and not from the cache."""
        if self.head is None:
            return self.whole
        cards, draws = _read_cards(self.head["cards"]), _read_draws(self.head["draws"])
        return pieces.join(self.head, cards.value, draws.value).to_json()

    @body.setter
    def body(self, document: Any) -> None:
        self.whole, self.head = document, None

    @staticmethod
    def load(digest: str) -> Recipe:
        recipe, head = _recipe(digest).value
        if head:  # used last, so that the cache counts the shared parts for as long as it holds the recipe
            _cards(head["cards"]), _draws(head["draws"])
        return recipe

    @staticmethod
    @kept
    def outline_of(digest: str) -> Outline:
        stored = _row(digest, "outline").outline
        return Outline.from_json(stored) if stored else Outline.of(StoredRecipe.load(digest))

    @staticmethod
    def prefetch_outlines(digests: Collection[str]) -> None:
        """Read the stored outlines of these recipes into the cache, in one query."""
        for digest, stored in StoredRecipe.objects.filter(digest__in=digests).values_list(
            "digest", "outline"
        ):
            if stored:
                remember(StoredRecipe.outline_of, digest, result=Outline.from_json(stored))


class RecipeSweep(models.Model):
    """How far the sweep of recipes has read the openings. There is one row."""

    read_to = models.BigIntegerField(default=0, help_text="No opening up to this id need be read again.")
    seen_to = models.BigIntegerField(default=0, help_text="The last id that there was at `seen_at`.")
    seen_at = models.DateTimeField()


@dataclass
class Unsaved:
    """Recipes and their pieces, by digest, that an edit has compiled and not yet stored."""

    recipes: dict[str, StoredRecipe] = field(default_factory=dict)
    pieces: dict[str, str] = field(default_factory=dict)
    left: set[str] = field(default_factory=set)  # those that pack types had until now


_unsaved: ContextVar[Unsaved | None] = ContextVar("unsaved_recipes", default=None)


def unsaved_recipes() -> Unsaved | None:
    return _unsaved.get()


@contextmanager
def keeping_unsaved() -> Iterator[Unsaved]:
    """Let the block load recipes that are only in memory."""
    token = _unsaved.set(unsaved := Unsaved())
    try:
        yield unsaved
    finally:
        _unsaved.reset(token)


@dataclass(frozen=True)
class _Sized(Generic[Value]):
    value: Value
    nbytes: int


def _row(digest: str, *columns: str) -> StoredRecipe:
    unsaved = _unsaved.get()
    return (unsaved and unsaved.recipes.get(digest)) or StoredRecipe.objects.only(*columns).get(digest=digest)


def read_pieces(digests: Collection[str]) -> list[str]:
    """Return the texts of these pieces, in order. Raises StoredRecipe.DoesNotExist if one is missing."""
    unsaved = (_unsaved.get() or Unsaved()).pieces
    found = {digest: unsaved[digest] for digest in digests if digest in unsaved}
    wanted = [digest for digest in digests if digest not in found]
    for start in range(0, len(wanted), BATCH):
        rows = RecipePiece.objects.filter(digest__in=wanted[start : start + BATCH])
        found.update(rows.values_list("digest", "text"))
    if missing := set(digests) - found.keys():
        raise StoredRecipe.DoesNotExist(f"The recipe piece {min(missing)} is missing.")
    return [found[digest] for digest in digests]


def _read_cards(digest: str) -> _Sized[tuple[RecipeCard, ...]]:
    texts = read_pieces(json.loads(read_pieces([digest])[0]))
    cards = pieces.read_cards(texts)
    return _Sized(cards, _CARD_BYTES * len(cards) + sum(map(len, texts)))


def _read_draws(digest: str) -> _Sized[pieces.Draws]:
    draws = pieces.read_draws(read_pieces([digest])[0])
    return _Sized(draws, _bytes_of(draws))


def _bytes_of(draws: pieces.Draws | Recipe) -> int:
    indexes = sum(len(tier.cards) + 10 for tier in draws.tiers)
    return _INDEX_BYTES * (indexes + sum(3 * len(upgrade.cards) for upgrade in draws.upgrades))


_cards, _draws = kept(_read_cards), kept(_read_draws)


@kept
def _recipe(digest: str) -> _Sized[tuple[Recipe, pieces.Head | None]]:
    row = _row(digest, "whole", "head")
    if head := row.head:
        recipe = pieces.join(head, _cards(head["cards"]).value, _draws(head["draws"]).value)
        size = _HEAD_BYTES_A_CHARACTER * len(str(head))
    else:
        recipe = Recipe.from_json(row.whole)
        size = _HEAD_BYTES_A_CHARACTER * len(str(recipe.plan)) + _bytes_of(recipe)
        size += sum(2 * _CARD_BYTES + len(card.name) for card in recipe.cards)
    size += len(recipe.cards) * (8 + _MAXIMUM_BYTES * recipe.protect_duplicates)
    return _Sized((recipe.known_as(digest), head), size)
