"""Keeps a request that computes for long, such as a large import, from stalling the others in its process."""

import asyncio
import gc
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

LONG_SECONDS = 2
SWITCH_SECONDS = 0.001  # that another thread waits for the interpreter, after each of its queries
FULL_COLLECTION_AFTER = 500  # collections of the younger objects


class LongRequests:
    """Has threads take shorter turns, and puts off full garbage collections, while any request is long.

    A full collection stops every thread while it walks all that an import holds, for up to a second.
    """

    def __init__(self) -> None:
        self.running = 0
        self.undoing = ExitStack()

    @contextmanager
    def watching(self) -> Iterator[None]:
        """Count the block as a long request once it has lasted LONG_SECONDS. Call it on the event loop."""
        with ExitStack() as stack:
            timer = asyncio.get_running_loop().call_later(LONG_SECONDS, stack.enter_context, self._counted())
            stack.callback(timer.cancel)
            yield

    @contextmanager
    def _counted(self) -> Iterator[None]:
        if not self.running:
            self.undoing.callback(sys.setswitchinterval, sys.getswitchinterval())
            self.undoing.callback(gc.set_threshold, *gc.get_threshold())
            sys.setswitchinterval(SWITCH_SECONDS)
            gc.set_threshold(*gc.get_threshold()[:2], FULL_COLLECTION_AFTER)
        self.running += 1
        try:
            yield
        finally:
            self.running -= 1
            if not self.running:
                self.undoing.close()
