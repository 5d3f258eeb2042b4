"""The ASGI application. Django answers every request through WSGI, in a thread, which is twice as fast as
its ASGI handler. An event stream then goes on here, on the event loop."""

import asyncio
import json
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from cardgame.serving.environ import SPOOL_BYTES, ClientLeft, Message, Receive, Send, environ_of, read_body
from guards.problems import PROBLEM_TYPE, problem
from guards.refusals import Busy, Refusal
from live.hub import Hub
from live.streams import Subscription

CHUNK_BYTES = 256 * 1024
# Requests that may wait for a thread. Past this, an answer would come too late to be of use.
MAX_WAITING = 2_000
WIND_DOWN_SECONDS = 0.25


@dataclass(slots=True)
class Answer:
    status: int = 500
    headers: list[tuple[bytes, bytes]] = field(default_factory=list)
    body: bytes = b""
    file: IO[bytes] | None = None
    subscription: Subscription | None = None

    def start_response(self, status: str, headers: list[tuple[str, str]]) -> None:
        self.status = int(status[:3])
        self.headers = [(name.encode(), value.strip().encode("latin-1")) for name, value in headers]

    @classmethod
    def refusing(cls, refusal: Refusal) -> "Answer":
        headers = [(b"content-type", PROBLEM_TYPE.encode())]
        if isinstance(refusal, Busy):
            headers.append((b"retry-after", b"1"))
        return cls(refusal.status, headers, json.dumps(problem(refusal)).encode())


class Gateway:
    def __init__(self, django: Callable[..., Any], threads: int) -> None:
        self.django = django
        self.threads = ThreadPoolExecutor(threads, thread_name_prefix="request")
        self.hub = Hub()
        self.waiting = 0
        self.winding_down = False

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return
        try:
            answer = await self.ask_django(environ_of(scope), receive)
        except ClientLeft:
            answer = Answer(400)
        except Refusal as refusal:
            answer = Answer.refusing(refusal)
        if self.winding_down:
            answer.headers.append((b"connection", b"close"))
        await send({"type": "http.response.start", "status": answer.status, "headers": answer.headers})
        if answer.subscription:
            await self.stream(answer.subscription, answer.body, receive, send)
        elif answer.file:
            with answer.file:
                while chunk := answer.file.read(CHUNK_BYTES):
                    await send({"type": "http.response.body", "body": chunk, "more_body": True})
        await send({"type": "http.response.body", "body": b"" if answer.subscription else answer.body})

    async def ask_django(self, environ: dict[str, Any], receive: Receive) -> Answer:
        if self.waiting >= MAX_WAITING:
            raise Busy
        with await read_body(environ, receive) as environ["wsgi.input"]:
            self.waiting += 1
            try:
                return await asyncio.get_running_loop().run_in_executor(self.threads, self.answer, environ)
            finally:
                self.waiting -= 1

    def answer(self, environ: dict[str, Any]) -> Answer:
        """Runs in a thread, and takes the whole response with it, so a slow reader holds no thread."""
        answer = Answer()
        response = self.django(environ, answer.start_response)
        try:
            if environ["REQUEST_METHOD"] == "HEAD":
                return answer
            if not response.streaming:
                answer.body = response.content
            else:
                answer.file = SpooledTemporaryFile(SPOOL_BYTES)  # noqa: SIM115
                for chunk in response:
                    answer.file.write(chunk)
                answer.file.seek(0)
            if subscription := getattr(response, "subscription", None):
                answer.subscription = subscription
                answer.headers = [pair for pair in answer.headers if pair[0].lower() != b"content-length"]
            return answer
        finally:
            response.close()  # gives the database connection back

    async def stream(self, subscription: Subscription, opening: bytes, receive: Receive, send: Send) -> None:
        async def hang_up() -> None:
            while (await receive())["type"] != "http.disconnect":
                pass
            listener.close()

        with self.hub.listening(subscription) as listener:
            watching = asyncio.create_task(hang_up())
            try:
                chunk = opening
                while chunk:
                    await send({"type": "http.response.body", "body": chunk, "more_body": True})
                    chunk = await listener.next_chunk()
            finally:
                watching.cancel()

    async def wind_down(self) -> None:
        """Before the server stops: end the streams, and have busy clients move to a new connection."""
        self.winding_down = True
        await asyncio.gather(self.hub.close(), asyncio.sleep(WIND_DOWN_SECONDS))
