"""Deletes the recipes, and the pieces of recipes, that nothing rests on.

A row is first marked, and deleted by a later sweep if it is still marked and unneeded. An edit that takes a
row up again, or moves a pack type off it, clears the mark. So whatever is in flight has `GRACE` to commit.
"""

import json
from collections.abc import Collection, Iterator, Sequence
from datetime import datetime, timedelta
from typing import Any

from django.apps import apps
from django.db.models import Max
from django.utils import timezone

from collecting.models.recipes import RecipePiece, RecipeSweep, StoredRecipe
from guards.background import long_task, schedule
from matches.tournaments.models import Tournament
from shop.models import Opening

GRACE = timedelta(hours=2)
OPENINGS_AT_ONCE = 20_000


@long_task
def sweep_recipes() -> None:
    now = timezone.now()
    _note_the_dealt(now)
    # A recipe of an earlier release is one large row, and SQLite's one write lock must not be held for long.
    _sweep(StoredRecipe.objects.filter(dealt=False), _named_recipes(), now, at_once=5)
    _sweep(RecipePiece.objects.all(), _named_pieces(), now, at_once=50)


def _note_the_dealt(now: datetime) -> None:
    """Keep for good the recipes of the openings since the last sweeps."""
    sweep = RecipeSweep.objects.get_or_create(pk=1, defaults={"seen_at": now})[0]
    last = Opening.objects.aggregate(last=Max("id", default=0))["last"]
    for start in range(sweep.read_to, last, OPENINGS_AT_ONCE):
        openings = Opening.objects.filter(id__gt=start, id__lte=start + OPENINGS_AT_ONCE).order_by()
        digests = list(openings.values_list("recipe_digest", flat=True).distinct())
        for some in _batches(digests, 5):
            StoredRecipe.objects.filter(digest__in=some, dealt=False).update(dealt=True)
    # Ids commit out of order, so only those that were given out long ago are sure to have been read.
    if sweep.seen_at < now - GRACE:
        sweep.read_to, sweep.seen_to, sweep.seen_at = sweep.seen_to, last, now
        sweep.save()


def _named_recipes() -> set[str]:
    """Collect each tournament's recipes, and each `recipe_digest` of any table but that of openings."""
    named = {
        digest for each in Tournament.objects.values_list("recipes", flat=True) for digest in each.values()
    }
    for model in apps.get_models():
        if model is not Opening and any(field.name == "recipe_digest" for field in model._meta.fields):
            named.update(model._base_manager.order_by().values_list("recipe_digest", flat=True).distinct())
    return named


def _named_pieces() -> set[str]:
    stored = StoredRecipe.objects.filter(head__isnull=False).values_list("head", flat=True)
    heads = {(head["cards"], head["draws"]) for head in stored.iterator() if head}
    named = {digest for head in heads for digest in head}
    for some in _batches(list({cards for cards, _draws in heads}), 100):
        for text in RecipePiece.objects.filter(digest__in=some).values_list("text", flat=True):
            named.update(json.loads(text))
    return named


def _sweep(rows: Any, needed: Collection[str], now: datetime, at_once: int) -> None:
    wanted, unneeded, overdue = [], [], []
    for digest, since in rows.values_list("digest", "unused_since"):
        if digest in needed:
            wanted += [digest] if since else []
        elif since is None:
            unneeded.append(digest)
        elif since < now - GRACE:
            overdue.append(digest)
    for digests, mark in ((wanted, None), (unneeded, now)):
        for some in _batches(digests, at_once):
            rows.filter(digest__in=some).update(unused_since=mark)
    for some in _batches(overdue, at_once):
        rows.filter(digest__in=some, unused_since__lt=now - GRACE).delete()


def _batches(digests: Sequence[str], size: int) -> Iterator[Sequence[str]]:
    return (digests[start : start + size] for start in range(0, len(digests), size))


schedule(sweep_recipes, 3600)
