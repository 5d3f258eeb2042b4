"""Receives a request's body before Django sees it, so that a slow sender holds no thread."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from guards import limits
from guards.refusals import Busy, Invalid, TooLarge, TooSlow

Receive = Callable[[], Awaitable[Any]]
SMALL_BYTES = 64 * 1024  # a larger body waits on disk, and counts against the budget


class Bodies:
    """The bodies that one web process holds."""

    def __init__(self) -> None:
        self.held_bytes = 0

    @asynccontextmanager
    async def received(self, receive: Receive, declared_bytes: int) -> AsyncIterator[IO[bytes]]:
        """Give the whole body as a file. Refuse one that is too large, too slow, cut short or over budget."""
        check_size(declared_bytes)
        size = 0
        with SpooledTemporaryFile(SMALL_BYTES) as body:
            try:
                async for chunk in chunks(receive):
                    size += len(chunk)
                    self.held_bytes += len(chunk)
                    check_size(size)
                    if size > SMALL_BYTES and self.held_bytes > limits.MAX_HELD_BODY_BYTES:
                        raise Busy
                    body.write(chunk)
                yield body
            finally:
                self.held_bytes -= size


async def chunks(receive: Receive) -> AsyncIterator[bytes]:
    """Yield a body as it arrives. Each byte buys the sender more time, but time cannot be saved up."""
    now = asyncio.get_running_loop().time
    deadline, more = now() + limits.BODY_STALL_SECONDS, True
    while more:
        try:
            async with asyncio.timeout_at(deadline):
                message = await receive()
        except TimeoutError:
            raise TooSlow from None
        if message["type"] != "http.request":
            raise Invalid("The request's body was cut short.")
        chunk, more = message.get("body", b""), message.get("more_body", False)
        deadline += len(chunk) / limits.MIN_BODY_BYTES_PER_SECOND
        deadline = min(deadline, now() + limits.BODY_STALL_SECONDS)
        yield chunk


def check_size(size: int) -> None:
    if size > limits.MAX_REQUEST_BYTES:
        raise TooLarge(f"A request may hold at most {limits.MAX_REQUEST_BYTES // limits.MEGABYTE} MB.")
