"""The ASGI application that `serve` runs.

Django answers each request in one of a fixed number of threads, through a2wsgi. Whatever waits for the client
happens here, on the event loop: receiving the body, sending the answer, and the rest of an event stream.
"""

import asyncio
import json
import logging
import string
from collections.abc import Awaitable, Callable
from contextlib import ExitStack, nullcontext
from io import SEEK_END
from tempfile import SpooledTemporaryFile
from typing import IO, Any
from urllib.parse import quote
from wsgiref.util import FileWrapper

from a2wsgi import WSGIMiddleware
from django.conf import settings

from cardgame.health import PROBES
from cardgame.serving.bodies import Bodies, Receive
from cardgame.serving.long_requests import LongRequests
from guards import metrics
from guards.problems import PROBLEM_TYPE, as_refusal, headers_of, problem
from guards.rates import address_behind
from guards.refusals import Refusal, ServerError
from guards.turns import CostlyWork, Turns
from live.crowding import Crowd
from live.hub import Hub
from live.streams import StreamResponse

log = logging.getLogger(__name__)
Message = dict[str, Any]
Send = Callable[[Message], Awaitable[None]]
CHUNK_BYTES = 256 * 1024
WAIT_SECONDS = 10  # for a thread. Past this, an answer would come too late to be of use


class Threads:
    """Some threads that run Django, and the queue for them."""

    long_requests = LongRequests()  # of the whole process

    def __init__(self, django: Callable[..., Any], count: int) -> None:
        self.django = django
        self.adapter: Any = WSGIMiddleware(self.call_django, workers=count)
        self.free = Turns(count, each=max(1, count - 1))  # so that one address never holds them all

    async def answer(self, scope: Message, receive: Receive, content: IO[bytes]) -> Message:
        """Write Django's answer to `content` and return its head. A request refused as busy has not run."""
        head: Message = {}
        errors: list[OSError] = []

        async def collect(message: Message) -> None:
            if message["type"] == "http.response.start":
                head.update(message)
                return
            try:
                content.write(message["body"])
            except OSError as error:  # raised from here, it would leave a2wsgi's thread waiting for ever
                errors.append(error)

        async with self.free.taken(scope["cardgame.address"], WAIT_SECONDS):
            with self.long_requests.watching():
                await self.adapter(scope, receive, collect)
        if errors:
            raise errors[0]
        return head

    def call_django(self, environ: Any, start_response: Any) -> Any:
        scope = environ["asgi.scope"]
        environ["wsgi.input"] = body = scope["cardgame.body"]
        environ["CONTENT_LENGTH"] = str(body.tell())  # a chunked body declared none
        environ["wsgi.file_wrapper"] = lambda file, block_size: FileWrapper(file, CHUNK_BYTES)
        body.seek(0)
        response = self.django(environ, start_response)
        if isinstance(response, StreamResponse):
            scope["cardgame.subscription"] = response.subscription
        return response


class Gateway:
    def __init__(self, django: Callable[..., Any], threads: int) -> None:
        self.threads = Threads(django, threads)
        # Apart, so that a silent database stops no probe, and a silent picture store no purchase.
        self.threads_by_path = {path: Threads(django, 1) for path in PROBES}
        self.threads_by_path[settings.MEDIA_URL] = Threads(django, threads)
        self.bodies = Bodies()
        self.costly = CostlyWork()
        self.hub, self.crowd = Hub(), Crowd()
        self.winding_down = False

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        with ExitStack() as until_hung_up:
            await self.answer(scope, receive, send, until_hung_up)

    async def answer(self, scope: Message, receive: Receive, send: Send, until_hung_up: ExitStack) -> None:
        with SpooledTemporaryFile(CHUNK_BYTES) as content:
            try:
                head = await self.ask_django(scope, receive, content)
                if subscription := scope.get("cardgame.subscription"):
                    place = self.crowd.joined(subscription.watcher, scope["cardgame.address"])
                    until_hung_up.enter_context(place)
            except Exception as error:
                if not (refusal := as_refusal(error)):
                    log.exception("A request failed outside Django's own handling.")
                return await refuse(refusal or ServerError(), send)
            if self.winding_down:
                head["headers"].append((b"connection", b"close"))
            if subscription:
                head["headers"] = [pair for pair in head["headers"] if pair[0] != b"content-length"]
            await send(head)
            await send_file(content, send, more=bool(subscription))
        if subscription:
            with self.hub.listening(subscription) as listener:
                hang_up = asyncio.ensure_future(receive())  # all that is left to receive
                hang_up.add_done_callback(lambda _: listener.close())
                while chunk := await listener.next_chunk():
                    await send({"type": "http.response.body", "body": chunk, "more_body": True})
                if hang_up.cancel():
                    await send({"type": "http.response.body", "body": b""})
        return None

    async def ask_django(self, scope: Message, receive: Receive, content: IO[bytes]) -> Message:
        # In WSGI, X_Forwarded_For would pass for X-Forwarded-For.
        scope["headers"] = [pair for pair in scope["headers"] if b"_" not in pair[0]]
        scope["query_string"] = quote(
            scope["query_string"], string.punctuation
        ).encode()  # a2wsgi needs ASCII
        apart = (threads for path, threads in self.threads_by_path.items() if scope["path"].startswith(path))
        declared_bytes = int(dict(scope["headers"]).get(b"content-length", 0))
        hops = b",".join(value for name, value in scope["headers"] if name == b"x-forwarded-for")
        address = address_behind(hops.decode("latin-1"), (scope.get("client") or [""])[0])
        scope["cardgame.address"], costly = address, self.costly.turns_for(scope["method"], scope["path"])
        async with (
            self.bodies.received(receive, declared_bytes) as scope["cardgame.body"],
            costly.taken(address, WAIT_SECONDS) if costly else nullcontext(),
        ):
            return await next(apart, self.threads).answer(scope, receive, content)

    async def wind_down(self) -> None:
        """Prepare to stop: end the streams, and have busy clients move to a new connection."""
        self.winding_down = True
        await self.hub.close()


async def refuse(refusal: Refusal, send: Send) -> None:
    metrics.REFUSALS.labels(refusal.code).inc()
    headers = {"Content-Type": PROBLEM_TYPE, **headers_of(refusal)}
    pairs = [(name.lower().encode(), value.encode()) for name, value in headers.items()]
    await send({"type": "http.response.start", "status": refusal.status, "headers": pairs})
    await send({"type": "http.response.body", "body": json.dumps(problem(refusal)).encode()})


async def send_file(file: IO[bytes], send: Send, more: bool) -> None:
    size = file.seek(0, SEEK_END)
    file.seek(0)
    for _ in range(0, size or 1, CHUNK_BYTES):
        chunk = file.read(CHUNK_BYTES)
        await send({"type": "http.response.body", "body": chunk, "more_body": more or file.tell() < size})
