"""The web role: granian, which starts the web processes and replaces any that dies."""

import asyncio
import contextlib
import gc
import multiprocessing
import resource
import threading
from collections.abc import Callable
from functools import cache
from typing import Any

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver
from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.http import HTTP1Settings
from granian.log import LogLevels

from cardgame.serving import lifeline

MAX_CONNECTIONS = 20_000


def run_web(host: str, port: str, workers: str) -> None:
    # Each event stream is an open file, and the usual soft limit is 1,024.
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 2 * MAX_CONNECTIONS if hard == resource.RLIM_INFINITY else hard
    with contextlib.suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
    if multiprocessing.get_start_method() == "forkserver":  # the default on Linux from Python 3.14
        multiprocessing.set_start_method("fork", force=True)
    load_django()  # before granian forks, so that the processes share it and a new one starts at once
    Granian(
        f"{__name__}:make_application",
        factory=True,
        address=host,
        port=int(port),
        workers=int(workers),
        interface=Interfaces.ASGI,
        http=HTTPModes.http1,
        http1_settings=HTTP1Settings(max_buffer_size=64 * 1024),  # which a stalled upload keeps in memory
        websockets=False,
        backlog=4096,
        backpressure=MAX_CONNECTIONS,
        respawn_failed_workers=True,
        log_level=LogLevels.error,
        log_dictconfig={"loggers": {}, **settings.LOGGING},
    ).serve()


@cache
def load_django() -> Callable[..., Any]:
    django = get_wsgi_application()
    get_resolver().check()  # imports every view now, not during the first request
    gc.freeze()  # the collector need never walk the code again
    gc.set_threshold(20_000)  # a request's objects then die before it looks at them
    return django


def make_application() -> Callable[..., Any]:
    """Make one web process's gateway, which winds down when the supervisor lets go of the lifeline."""
    django = load_django()
    from cardgame.serving.gateway import Gateway  # it imports models

    gateway = Gateway(django, settings.THREADS)

    def wind_down_when_told(loop: asyncio.AbstractEventLoop) -> None:
        lifeline.wait_until_cut()
        asyncio.run_coroutine_threadsafe(gateway.wind_down(), loop)

    async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
        if scope["type"] == "http":
            return await gateway(scope, receive, send)
        await receive()
        threading.Thread(target=wind_down_when_told, args=[asyncio.get_running_loop()], daemon=True).start()
        await send({"type": "lifespan.startup.complete"})
        await asyncio.sleep(0.1)  # granian listens as soon as it has that message
        lifeline.say_ready()
        await receive()
        await gateway.wind_down()
        await send({"type": "lifespan.shutdown.complete"})
        return None

    return application
