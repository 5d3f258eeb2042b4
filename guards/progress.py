"""Lets long work say how far it is, without knowing whether anybody is watching."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Watcher = Callable[[str, int], None]

_watcher: ContextVar[Watcher | None] = ContextVar("progress_watcher", default=None)


def reached(stage: object, percent: int) -> None:
    """Tell the watcher, if there is one, what is being done now. It may stop the work by raising."""
    if watcher := _watcher.get():
        watcher(str(stage), percent)


@contextmanager
def watched_by(watcher: Watcher) -> Iterator[None]:
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)
