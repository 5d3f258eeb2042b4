"""Turns an ASGI request into a WSGI one."""

import sys
from collections.abc import Awaitable, Callable, MutableMapping
from io import BytesIO
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from guards import limits
from guards.refusals import TooLarge

Message = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

SPOOL_BYTES = limits.MEGABYTE  # a larger body waits on disk
UNPREFIXED = {"CONTENT_TYPE", "CONTENT_LENGTH"}


class ClientLeft(Exception):
    pass


def environ_of(scope: Message) -> dict[str, Any]:
    host, port = scope.get("server") or ("localhost", 80)
    environ = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": scope["path"].encode(errors="replace").decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": host,
        "SERVER_PORT": str(port),
        "SERVER_PROTOCOL": "HTTP/" + scope["http_version"],
        "REMOTE_ADDR": (scope.get("client") or [""])[0],
        "wsgi.version": (1, 0),
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.errors": sys.stderr,
        "wsgi.multithread": True,
        "wsgi.multiprocess": True,
        "wsgi.run_once": False,
    }
    for raw_name, raw_value in scope["headers"]:
        if b"_" in raw_name:  # X_Forwarded_For would pass for X-Forwarded-For
            continue
        name, value = raw_name.decode("latin-1").upper().replace("-", "_"), raw_value.decode("latin-1")
        if name not in UNPREFIXED:
            name = "HTTP_" + name
            if name in environ:
                value = environ[name] + ("; " if name == "HTTP_COOKIE" else ",") + value
        environ[name] = value
    return environ


async def read_body(environ: dict[str, Any], receive: Receive) -> IO[bytes]:
    """Reads all of it before a thread is taken, so a slow sender holds none. Sets CONTENT_LENGTH."""
    declared = int(environ.get("CONTENT_LENGTH") or 0)
    chunked = environ.pop("HTTP_TRANSFER_ENCODING", None) is not None
    if not declared and not chunked and environ["SERVER_PROTOCOL"].startswith("HTTP/1"):
        return BytesIO()
    check_size(declared)
    small = 0 < declared <= SPOOL_BYTES and not chunked
    body: IO[bytes] = BytesIO() if small else SpooledTemporaryFile(SPOOL_BYTES)  # noqa: SIM115
    try:
        more = True
        while more:
            message = await receive()
            if message["type"] == "http.disconnect":
                raise ClientLeft
            body.write(message.get("body", b""))
            check_size(body.tell())
            more = message.get("more_body", False)
        if body.tell() < declared and not chunked:
            raise ClientLeft
    except BaseException:
        body.close()
        raise
    environ["CONTENT_LENGTH"] = str(body.tell())
    body.seek(0)
    return body


def check_size(size: int) -> None:
    if size > limits.MAX_REQUEST_BYTES:
        raise TooLarge(f"A request may hold at most {limits.MAX_REQUEST_BYTES // limits.MEGABYTE} MB.")
