"""Writes compiled recipes to the database, in statements that are each quick."""

from collections.abc import Iterator, Sequence
from typing import Any

from collecting.models.recipes import BATCH, RecipePiece, StoredRecipe, Unsaved, unsaved_recipes
from guards.limits import MEGABYTE


def store(new: Unsaved) -> None:
    """Store recipes now or, in a block that keeps them unsaved, leave them with it."""
    if unsaved := unsaved_recipes():
        unsaved.recipes |= new.recipes
        unsaved.pieces |= new.pieces
        unsaved.left |= new.left
    else:
        write(new)


def write(new: Unsaved) -> None:
    """Write what is not stored yet. Half of it does no harm, since no pack type names it so far."""
    _claim(StoredRecipe, sorted(new.left))  # for the openings that are in flight
    missing = _claim(RecipePiece, sorted(new.pieces))
    for digests in _by_size(missing, new.pieces):
        rows = [RecipePiece(digest=digest, text=new.pieces[digest]) for digest in digests]
        RecipePiece.objects.bulk_create(rows, ignore_conflicts=True)
    recipes = [new.recipes[digest] for digest in _claim(StoredRecipe, sorted(new.recipes))]
    for start in range(0, len(recipes), 20):
        StoredRecipe.objects.bulk_create(recipes[start : start + 20], ignore_conflicts=True)


def _claim(model: Any, digests: Sequence[str]) -> list[str]:
    """Keep the sweep from the rows that exist, and return the digests of those that do not."""
    stored: set[str] = set()
    for start in range(0, len(digests), BATCH):
        rows = model.objects.filter(digest__in=digests[start : start + BATCH])
        if (marked := rows.exclude(unused_since=None)).exists():
            marked.update(unused_since=None)
        stored.update(rows.values_list("digest", flat=True))
    return [digest for digest in digests if digest not in stored]


def _by_size(digests: Sequence[str], texts: dict[str, str]) -> Iterator[Sequence[str]]:
    start = size = 0
    for end, digest in enumerate(digests, 1):
        size += len(texts[digest])
        if size > 2 * MEGABYTE or end == len(digests):
            yield digests[start:end]
            start, size = end, 0
