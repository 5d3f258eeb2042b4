"""One web process: granian, on a socket that the supervisor opened."""

import asyncio
import contextlib
import gc
import resource
import signal
from collections.abc import Callable

import uvloop
from django.urls import get_resolver
from granian._granian import SocketHolder
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels
from granian.server.embed import Server

from cardgame.environment import number
from cardgame.serving.access import LoggedHandler
from cardgame.serving.gateway import Gateway
from cardgame.serving.listening import BACKLOG

MAX_CONNECTIONS = 20_000


class InheritingServer(Server):
    """granian has no option for a socket that is already open; its own would drop its queue on a restart."""

    listener: int

    def _init_shared_socket(self) -> None:
        self._shd = SocketHolder(self.listener, False, BACKLOG)  # type: ignore[assignment,call-arg]


async def serve(listener: int, ready: Callable[[], None]) -> None:
    gateway = Gateway(LoggedHandler(), threads=max(1, number("CARDGAME_THREADS", 8)))
    server = InheritingServer(
        gateway,
        interface=Interfaces.RSGI,
        http=HTTPModes.http1,
        websockets=False,
        backpressure=MAX_CONNECTIONS,
        log_level=LogLevels.error,
    )
    server.listener = listener
    stopping = asyncio.Event()
    for stop in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(stop, stopping.set)
    serving = asyncio.create_task(server.serve())
    serving.add_done_callback(lambda _: stopping.set())
    ready()
    await stopping.wait()
    await gateway.wind_down()
    server.stop()  # type: ignore[no-untyped-call]
    await serving
    gateway.threads.finish()


def run_web(listener: int, ready: Callable[[], None]) -> None:
    # Each event stream is an open file, and the usual soft limit is 1,024.
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 2 * MAX_CONNECTIONS if hard == resource.RLIM_INFINITY else hard
    with contextlib.suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
    get_resolver().check()  # imports every view now, not during the first request
    gc.freeze()  # the collector need never walk the code again
    gc.set_threshold(20_000)  # a request's objects then die before it looks at them
    uvloop.run(serve(listener, ready))
