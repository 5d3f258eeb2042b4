"""Hides the cards, packs, boxes and decks of unreleased sets from every query that does not ask for them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from typing import Any, ClassVar, Self, TypeVar

from django.db import models

from collecting.models.fields import Current, Retirable, Row
from collecting.models.games import Game
from guards.caching import forget, kept

Result = TypeVar("Result")

_previewing = ContextVar("previewing", default=False)


class Visibility(models.IntegerChoices):
    RELEASED = 0
    WITHDRAWN = 1  # unreleased, but players have had it, so it is treated as a deleted part is
    HIDDEN = 2


@contextmanager
def previewing(on: bool = True) -> Iterator[None]:
    """Let the code inside see what is unreleased, or with False keep that from it. It is a decorator too."""
    token = _previewing.set(on)
    try:
        yield
    finally:
        _previewing.reset(token)


def is_previewing() -> bool:
    return _previewing.get()


def cache_key(game: Game) -> str:
    """Return the key under which to cache a game's parts: its revision, marked if this is a preview."""
    return f"{game.revision} preview" if is_previewing() else game.revision


def by_revision(read: Callable[[Game], Result]) -> Callable[[Game], Result]:
    """Cache what a function reads of a game, until the game's next edit. Inside an edit it is stale."""
    latest: dict[tuple[int, bool], str] = {}

    @kept
    def read_at(game: Game, key: str) -> Result:
        view = game.pk, is_previewing()
        forget(read_at, game, latest.get(view))
        latest[view] = key
        return read(game)

    return wraps(read)(lambda game: read_at(game, cache_key(game)))


class MostVisible(models.Expression):
    """The last `Visibility` that a query may return. It is decided when the query runs, not when built."""

    def __init__(self, in_public: Visibility) -> None:
        super().__init__(models.IntegerField())
        self.in_public = in_public

    def as_sql(self, compiler: Any, connection: Any) -> Any:
        return str(int(Visibility.HIDDEN if is_previewing() else self.in_public)), ()


class Released(models.Manager[Row]):
    def get_queryset(self) -> models.QuerySet[Row]:
        return super().get_queryset().filter(visibility__lte=MostVisible(Visibility.RELEASED))


class ReleasedAndCurrent(Released[Row], Current[Row]):
    pass


class NotHidden(models.Manager[Row]):
    def get_queryset(self) -> models.QuerySet[Row]:
        return super().get_queryset().filter(visibility__lte=MostVisible(Visibility.WITHDRAWN))


class Releasable(models.Model):
    """A part of a game that may be waiting for a set. Every edit and every release renews `visibility`."""

    visibility = models.PositiveSmallIntegerField(choices=Visibility, default=0, db_default=0, editable=False)

    objects: ClassVar[Released[Self]] = Released()

    class Meta:
        abstract = True

    @property
    def unreleased(self) -> bool:
        return self.visibility != Visibility.RELEASED


class ReleasableAndRetirable(Releasable, Retirable):
    objects: ClassVar[ReleasedAndCurrent[Self]] = ReleasedAndCurrent()
    with_retired: ClassVar[models.Manager[Self]] = NotHidden()

    class Meta:
        abstract = True
