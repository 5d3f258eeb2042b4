"""Keeps results in each process's memory, within one budget of bytes for all of them."""

import sys
from collections.abc import Callable, Hashable
from contextlib import suppress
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
SAMPLE = 100  # parts of a long collection. Walking all of them takes longer than making them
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


def remember(function: Callable[..., Any], *arguments: Hashable, result: object) -> None:
    """Give a `kept` function one result, which the caller has read together with others."""
    with _turn, suppress(ValueError):  # which says that it is larger than the whole cache
        results[hashkey(unwrap(function), *arguments)] = result, ENTRY_BYTES + size_of(result)


def forget(function: Callable[..., Any], *arguments: Hashable) -> None:
    """Drop one result of a `kept` function, if it is there."""
    with _turn:
        results.pop(hashkey(unwrap(function), *arguments), None)


def size_of(value: object) -> int:
    """Estimate the bytes that a value takes. One that grows, or is slow to walk, gives its own `nbytes`."""
    if isinstance(value, str | bytes):
        return sys.getsizeof(value)
    if declared := getattr(value, "nbytes", None):
        return int(declared)
    if not isinstance(value, dict | list | tuple | set | frozenset):
        return _walked(value)
    parts = [*value, *value.values()] if isinstance(value, dict) else list(value)
    if len(parts) <= SAMPLE:
        return sys.getsizeof(value) + sum(map(size_of, parts))
    sample = parts[:: len(parts) // SAMPLE]
    return sys.getsizeof(value) + _walked(*sample) * len(parts) // len(sample)


def _walked(*values: object) -> int:
    return int(get_deep_size(*values, filter_func=_is_its_own))


def _is_its_own(part: object) -> bool:
    return shared_object_or_function_filter(part) and not isinstance(part, Field | Storage)
