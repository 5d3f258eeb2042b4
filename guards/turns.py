"""Shares a web process's threads among addresses, so that a flood from one makes only that one wait."""

import asyncio
import re
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from weakref import WeakValueDictionary

from guards.refusals import Busy

_GAME = r"/(api/v1/|admin/)?games/[^/]+"
# Each is matched against a request's method and path. Their cost grows with a game, or with what is sent.
COSTLY_READS = re.compile(
    rf"""\w+\ {_GAME}/(
        .*/(odds|contents)/.* | .*/(receipt|verify)/ | (.*/)?(cockatrice|tabletop-simulator)/
        | .*/picture\.jpg | collection/export/ | pack-drafts/
    )
    | POST\ (/api/v1/receipts)?/verify/
    | \w+\ /(card-pictures/.* | api/v1/schema/)""",
    re.VERBOSE,
)
CREATORS_WORK = re.compile(
    rf"""\w+\ {_GAME}/((settings/)?(game-file|archive) | check | dashboard | players?[/-]export)/
    | POST\ {_GAME}/(imports?/.* | card-edits/ | deletions/ | variants/ | changes/.*)
    | POST\ /(api/v1/game-files|admin/upload)/""",
    re.VERBOSE,
)


class Turns:
    """Lets `count` requests work at once, and at most `each` of them from one address."""

    def __init__(self, count: int, each: int) -> None:
        self.shared = asyncio.Semaphore(count)
        self.each = each
        self.own: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()

    def locked(self) -> bool:
        return self.shared.locked()

    @asynccontextmanager
    async def taken(self, address: str, patience: float) -> AsyncIterator[None]:
        """Hold a turn, or refuse as busy. The rest of a flood waits outside the queue that all share."""
        own = self.own.setdefault(address, asyncio.Semaphore(self.each))
        async with AsyncExitStack() as held:
            try:
                async with asyncio.timeout(patience):
                    await held.enter_async_context(own)
                    await held.enter_async_context(self.shared)
            except TimeoutError:
                raise Busy from None
            yield


class CostlyWork:
    """Bounds the threads that compute at length, since each slows all the others in its process."""

    def __init__(self) -> None:
        self.kinds = {COSTLY_READS: Turns(2, each=1), CREATORS_WORK: Turns(3, each=2)}

    def turns_for(self, method: str, path: str) -> Turns | None:
        """Return the turns that this request must wait for, or None for an ordinary one."""
        return next((turns for kind, turns in self.kinds.items() if kind.fullmatch(f"{method} {path}")), None)
