"""Keeps results in each process's memory, within one budget of bytes for all of them."""

import sys
from collections.abc import Callable, Hashable
from functools import partial, wraps
from inspect import unwrap
from operator import itemgetter
from threading import Condition
from typing import Any, TypeVar, cast

from cachetools import LRUCache, cached
from cachetools.keys import hashkey
from django.conf import settings
from django.core.files.storage import Storage
from django.db.models import Field
from objsize import get_deep_size
from objsize.traverse import shared_object_or_function_filter

Function = TypeVar("Function", bound=Callable[..., Any])

ENTRY_BYTES = 600  # a key, and its place in the cache
results: LRUCache[Hashable, tuple[Any, int]] = LRUCache(settings.CACHE_BYTES, getsizeof=itemgetter(1))
_turn = Condition()


def kept(function: Function) -> Function:
    """Cache a function by its positional arguments, which must name all that its result depends on.

    Threads that ask at once wait for one call. The result is shared, so do not change it.
    """

    @cached(results, key=partial(hashkey, unwrap(function)), condition=_turn)
    def weighed(*arguments: Hashable) -> tuple[Any, int]:
        result = function(*arguments)
        return result, ENTRY_BYTES + size_of(result)

    @wraps(function)
    def call(*arguments: Hashable) -> Any:
        return weighed(*arguments)[0]

    return cast(Function, call)


def forget(function: Callable[..., Any], *arguments: Hashable) -> None:
    """Drop one result of a `kept` function, if it is there."""
    with _turn:
        results.pop(hashkey(unwrap(function), *arguments), None)


def size_of(value: object) -> int:
    """Count the bytes that a value takes. One that grows, or is slow to walk, gives its own `nbytes`."""
    if isinstance(value, str | bytes):
        return sys.getsizeof(value)
    return int(getattr(value, "nbytes", None) or get_deep_size(value, filter_func=_is_its_own))


def _is_its_own(part: object) -> bool:
    return shared_object_or_function_filter(part) and not isinstance(part, Field | Storage)
