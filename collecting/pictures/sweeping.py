"""Deletes the pictures that nothing names any more, with their small copies, and abandoned uploads.

A picture goes only when sweeps a day apart have found it unneeded and nobody has uploaded it between. So an
import that has stored its pictures but no rows yet, and a backup that is still copying, both have a day.
"""

from collections.abc import Collection, Iterator
from contextlib import suppress
from datetime import timedelta
from typing import Any, TypeVar

from django.conf import settings
from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from collecting.gamefile import pieces
from collecting.models import Card, ChangeDiff, Game, Holding
from collecting.models.games import new_revision
from collecting.pictures.naming import PICTURE_NAME, names_in, picture_columns
from collecting.quotas.clearing import clear_deleted_games
from collecting.quotas.usage import quotas_of, recount
from guards.images import SMALL_FOLDER
from guards.limits import MEGABYTE
from guards.models import StoredPicture

GRACE = timedelta(days=1)
RESTORABLE_FOR = timedelta(days=30)  # the picture of a deleted card that no player has had
NEVER_HELD = Q(retired=True) & ~Exists(Holding.objects.filter(card=OuterRef("pk")))
ROWS_AT_ONCE, FILES_AT_ONCE = 500, 20
Item = TypeVar("Item")


def sweep_pictures(grace: timedelta = GRACE) -> int:
    """Sweep the upload storage once, and return how many pictures were deleted."""
    clear_deleted_games(grace)
    _drop_abandoned_pieces()
    small, files = _pictures_in(SMALL_FOLDER), _pictures_in("")
    for name in small - files:
        default_storage.delete(f"{SMALL_FOLDER}{name}")
    _adopt(files)
    # Rows before the history, since an edit moves a name from the one to the other.
    shown, deleted = _named_by_rows()
    sizes = dict(StoredPicture.objects.values_list("name", "size"))
    needed = shown | _named_by_history({name: size for name, size in sizes.items() if name not in shown})
    _mark("deleted_since", deleted - needed)
    _mark("unneeded_since", sizes.keys() - needed - deleted)
    _take_from_deleted_cards()
    return _remove_unneeded(grace)


def _files_in(folder: str) -> list[str]:
    try:
        return default_storage.listdir(folder)[1]
    except FileNotFoundError:  # nothing was ever stored there
        return []


def _pictures_in(folder: str) -> set[str]:
    return set(filter(PICTURE_NAME.fullmatch, _files_in(folder)))


def _drop_abandoned_pieces() -> None:
    for name in _files_in(pieces.FOLDER):
        with suppress(FileNotFoundError):  # its upload has just ended
            if (
                default_storage.get_modified_time(f"{pieces.FOLDER}/{name}")
                < timezone.now() - pieces.KEPT_FOR
            ):
                default_storage.delete(f"{pieces.FOLDER}/{name}")


def _adopt(files: set[str]) -> None:
    """Record the files that have no row: an earlier release's, a backup's, or those of a refused edit."""
    unknown = files.difference(StoredPicture.objects.values_list("name", flat=True))
    for names in _slices(unknown, ROWS_AT_ONCE):
        found = []
        for name in names:
            with suppress(FileNotFoundError):  # another sweep was quicker
                found.append(StoredPicture(name, default_storage.size(name)))
        StoredPicture.objects.bulk_create(found, ignore_conflicts=True)
    games: set[int] = set()
    for rows, column in picture_columns(Game.objects.all()) if unknown else ():
        named = rows.values_list("pk" if rows.model is Game else "game", column)
        games.update(game for game, name in named.iterator() if name in unknown)
    for pk in games:
        recount(Game.with_retired.get(pk=pk))


def _named_by_rows() -> tuple[set[str], set[str]]:
    """Return the pictures that games can show, and those of deleted cards that no player has had."""
    shown: set[str] = set()
    deleted: set[str] = set()
    for rows, column in picture_columns(Game.objects.all()):
        names = rows.values_list(column, flat=True)
        if rows.model is Card:
            deleted.update(names.filter(NEVER_HELD))
            names = names.exclude(NEVER_HELD)
        shown.update(names.iterator())
    return shown, deleted


def _named_by_history(sizes: dict[str, int]) -> set[str]:
    """Return the pictures that an undo could bring back, and drop the entries that there is no room for.

    An account's history, with the pictures in `sizes` that it names, may be as large as its storage quota.
    """
    named: set[str] = set()
    history = ChangeDiff.objects.filter(change__game__retired=False)
    for owner in set(history.values_list("change__game__owner", flat=True)):
        room = max(quotas_of(owner)["storage_mb"], settings.QUOTAS["storage_mb"]) * MEGABYTE
        for pk in history.filter(change__game__owner=owner).order_by("-pk").values_list("pk", flat=True):
            entry = ChangeDiff.objects.filter(pk=pk)
            if room < 0:
                entry.delete()
                continue
            text = entry.values_list("content", flat=True).first() or ""
            new = names_in(text) - named
            room -= len(text) + sum(sizes.get(name, 0) for name in new)
            named |= new
    return named


def _mark(since: str, names: set[str]) -> None:
    """Start that clock for these pictures, unless it is running, and stop it for all others."""
    running = set(StoredPicture.objects.exclude(**{since: None}).values_list("name", flat=True))
    for changed, value in ((running - names, None), (names - running, timezone.now())):
        for some in _slices(changed, ROWS_AT_ONCE):
            StoredPicture.objects.filter(pk__in=some).update(**{since: value})


def _take_from_deleted_cards() -> None:
    """Take their pictures from the cards that were deleted long ago. A later sweep deletes the files."""
    expired = StoredPicture.objects.filter(deleted_since__lte=timezone.now() - RESTORABLE_FOR).values("name")
    for rows, column in picture_columns(Game.objects.all()):
        if rows.model is Card:
            cards = rows.filter(NEVER_HELD, **{f"{column}__in": expired})
            for game in set(cards.values_list("game", flat=True)):
                _blank(game, cards.filter(game=game), column)


def _blank(game_id: int, cards: QuerySet[Card], column: str) -> None:
    for some in _slices(cards.values_list("pk", flat=True), ROWS_AT_ONCE):
        with transaction.atomic():
            # No recipe holds a picture, so only the caches need to hear of it. This also locks the game.
            Game.objects.filter(pk=game_id).update(revision=new_revision())
            cards.filter(pk__in=some).update(**{column: ""})
    recount(Game.with_retired.get(pk=game_id))


def _remove_unneeded(grace: timedelta) -> int:
    """Delete the files that have been unneeded for that long. No lock is held while the storage is asked."""
    due, removed = StoredPicture.objects.filter(unneeded_since__lte=timezone.now() - grace), 0
    for some in _slices(due.values_list("name", flat=True), FILES_AT_ONCE):
        # An upload before this has stopped the picture's clock. One after it is told to try again.
        due.filter(pk__in=some).update(removing_since=(now := timezone.now()))
        claimed = StoredPicture.objects.filter(pk__in=some, removing_since=now)
        for name in claimed.values_list("name", flat=True):
            default_storage.delete(name)
            default_storage.delete(f"{SMALL_FOLDER}{name}")
        removed += claimed.delete()[0]
    return removed


def _slices(items: Collection[Item] | QuerySet[Any, Item], size: int) -> Iterator[list[Item]]:
    every = list(items)
    return (every[start : start + size] for start in range(0, len(every), size))
