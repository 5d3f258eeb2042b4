"""Frees what deleted games take. One that had players keeps its rows, since their journals name them."""

from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import ProtectedError, QuerySet
from django.utils import timezone

from collecting.events.models import Feed
from collecting.models import Box, Card, ChangeDiff, Game, ImportMemory, Wallet, Webhook
from collecting.pictures.naming import picture_columns

ROWS_AT_ONCE = 500  # so that SQLite's one write lock is never held for long


def clear_deleted_games(grace: timedelta) -> None:
    """Take from games deleted that long ago their pictures and undo history, and erase the unplayed ones."""
    deleted = Game.with_retired.filter(retired=True, slug__startswith="~")
    games = deleted.filter(changes__isnull=False).exclude(changes__at__gt=timezone.now() - grace).distinct()
    for rows, column in picture_columns(games):
        while _some(rows).update(**{column: ""}):
            pass
    for history in (
        ChangeDiff.objects.filter(change__game__in=games),
        ImportMemory.objects.filter(game__in=games),
    ):
        for pk in history.values_list("pk", flat=True):
            history.filter(pk=pk).delete()
    for game in games.exclude(pk__in=Wallet.objects.values("game")):
        with suppress(ProtectedError):  # by a table, for one, which a later sweep finds gone
            _erase(game)


def _erase(game: Game) -> None:
    for model in (Card, Box, Webhook):
        while _some(model._base_manager.filter(game=game)).delete()[0]:
            pass
    with transaction.atomic():
        Feed.objects.filter(game=game).delete()
        game.delete()


def _some(rows: QuerySet[Any]) -> QuerySet[Any]:
    some: QuerySet[Any] = rows.model._base_manager.filter(pk__in=rows.order_by().values("pk")[:ROWS_AT_ONCE])
    return some
