"""The application that granian runs. Django answers every request through WSGI, in a thread, which is twice
as fast as its ASGI handler. An event stream then goes on here, on the event loop.

It speaks RSGI, granian's own form of ASGI, in which a thread can send its answer without a hop back.
"""

import asyncio
import contextlib
import json
from collections.abc import Callable
from tempfile import SpooledTemporaryFile
from typing import IO, Any, NamedTuple

from granian._granian import RSGIHTTPProtocol, RSGIProtocolClosed
from granian.rsgi import Scope

from cardgame.serving.crew import Crew
from cardgame.serving.environ import SPOOL_BYTES, environ_of, read_body
from guards.problems import PROBLEM_TYPE, problem
from guards.refusals import Busy, Refusal
from live.hub import Hub
from live.streams import StreamResponse

CHUNK_BYTES = 256 * 1024
# Requests that may wait for a thread. Past this, an answer would come too late to be of use.
MAX_WAITING = 2_000
WIND_DOWN_SECONDS = 0.25

Headers = list[tuple[str, str]]


class LongAnswer(NamedTuple):
    status: int
    headers: Headers
    body: IO[bytes] | StreamResponse


class Gateway:
    def __init__(self, django: Callable[..., Any], threads: int) -> None:
        self.django = django
        self.threads = Crew(threads)
        self.hub = Hub()
        self.waiting = 0
        self.winding_down = False

    async def __call__(self, scope: Scope, protocol: RSGIHTTPProtocol) -> None:
        try:
            answer = await self.ask_django(environ_of(scope), protocol)
        except Refusal as refusal:
            headers = [("content-type", PROBLEM_TYPE)]
            if isinstance(refusal, Busy):
                headers.append(("retry-after", "1"))
            protocol.response_str(refusal.status, headers, json.dumps(problem(refusal)))
            return
        if answer is None:
            return
        with contextlib.suppress(RSGIProtocolClosed):
            transport = protocol.response_stream(answer.status, answer.headers)
            if isinstance(answer.body, StreamResponse):
                await self.stream(answer.body, protocol, transport.send_bytes)
            else:
                with answer.body as file:
                    while chunk := file.read(CHUNK_BYTES):
                        await transport.send_bytes(chunk)

    async def ask_django(self, environ: dict[str, Any], protocol: RSGIHTTPProtocol) -> LongAnswer | None:
        if self.waiting >= MAX_WAITING:
            raise Busy
        with await read_body(environ, protocol) as environ["wsgi.input"]:
            self.waiting += 1
            try:
                return await self.threads.run(self.answer, environ, protocol)
            finally:
                self.waiting -= 1

    def answer(self, environ: dict[str, Any], protocol: RSGIHTTPProtocol) -> LongAnswer | None:
        """Runs in a thread. A long answer is left to the event loop, so a slow reader holds no thread."""
        headers: Headers = []
        response = self.django(environ, lambda status, given: headers.extend(given))
        with contextlib.closing(response):  # which gives the database connection back
            status = response.status_code
            if self.winding_down:
                headers.append(("connection", "close"))
            if environ["REQUEST_METHOD"] == "HEAD":
                protocol.response_empty(status, headers)
            elif isinstance(response, StreamResponse):
                return LongAnswer(status, [pair for pair in headers if pair[0] != "Content-Length"], response)
            elif not response.streaming:
                protocol.response_bytes(status, headers, response.content)
            elif int(response.get("Content-Length", SPOOL_BYTES)) < SPOOL_BYTES:
                protocol.response_bytes(status, headers, b"".join(response))
            else:
                file = SpooledTemporaryFile(SPOOL_BYTES)  # noqa: SIM115
                for chunk in response:
                    file.write(chunk)
                file.seek(0)
                return LongAnswer(status, headers, file)
        return None

    async def stream(
        self, start: StreamResponse, protocol: RSGIHTTPProtocol, send: Callable[..., Any]
    ) -> None:
        async def hang_up() -> None:
            await protocol.client_disconnect()
            listener.close()

        with self.hub.listening(start.subscription) as listener:
            watching = asyncio.create_task(hang_up())
            try:
                chunk, start.content = start.content, b""  # a snapshot is not kept for the stream's life
                while chunk:
                    await send(chunk)
                    chunk = await listener.next_chunk()
            finally:
                watching.cancel()

    async def wind_down(self) -> None:
        """Before the server stops: end the streams, and have busy clients move to a new connection."""
        self.winding_down = True
        await asyncio.gather(self.hub.close(), asyncio.sleep(WIND_DOWN_SECONDS))
