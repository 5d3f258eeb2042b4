"""Turns granian's request into a WSGI one."""

import sys
from io import BytesIO
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from granian._granian import RSGIHTTPProtocol, RSGIProtocolClosed, RSGIProtocolError
from granian.rsgi import Scope

from guards import limits
from guards.refusals import Invalid, TooLarge

SPOOL_BYTES = limits.MEGABYTE  # a larger body waits on disk
UNPREFIXED = {"CONTENT_TYPE", "CONTENT_LENGTH"}
CUT_SHORT = "The request's body was cut short."


def environ_of(scope: Scope) -> dict[str, Any]:
    host, _, port = scope.server.rpartition(":")
    environ = {
        "REQUEST_METHOD": scope.method,
        "SCRIPT_NAME": "",
        "PATH_INFO": scope.path.encode().decode("latin-1"),
        "QUERY_STRING": scope.query_string.encode().decode("latin-1"),
        "SERVER_NAME": host,
        "SERVER_PORT": port,
        "SERVER_PROTOCOL": "HTTP/" + scope.http_version,
        "REMOTE_ADDR": scope.client.rpartition(":")[0].strip("[]"),
        "wsgi.version": (1, 0),
        "wsgi.url_scheme": scope.scheme,
        "wsgi.errors": sys.stderr,
        "wsgi.multithread": True,
        "wsgi.multiprocess": True,
        "wsgi.run_once": False,
    }
    for header, value in scope.headers.items():
        if "_" in header:  # X_Forwarded_For would pass for X-Forwarded-For
            continue
        name = header.upper().replace("-", "_")
        if name not in UNPREFIXED:
            name = "HTTP_" + name
            if name in environ:
                value = f"{environ[name]}{'; ' if name == 'HTTP_COOKIE' else ','}{value}"
        environ[name] = value
    return environ


async def read_body(environ: dict[str, Any], protocol: RSGIHTTPProtocol) -> IO[bytes]:
    """Reads all of it before a thread is taken, so a slow sender holds none. Sets CONTENT_LENGTH."""
    chunked = environ.pop("HTTP_TRANSFER_ENCODING", None) is not None
    declared = 0 if chunked else int(environ.get("CONTENT_LENGTH") or 0)
    if not declared and not chunked:
        return BytesIO()
    check_size(declared)
    try:
        body = BytesIO(await protocol()) if 0 < declared <= SPOOL_BYTES else await spool(protocol)
    except (RSGIProtocolClosed, RSGIProtocolError) as error:
        raise Invalid(CUT_SHORT) from error
    if (size := body.seek(0, 2)) < declared:
        body.close()
        raise Invalid(CUT_SHORT)
    environ["CONTENT_LENGTH"] = str(size)
    body.seek(0)
    return body


async def spool(protocol: RSGIHTTPProtocol) -> IO[bytes]:
    body = SpooledTemporaryFile(SPOOL_BYTES)  # noqa: SIM115
    try:
        ended = False
        async for chunk in protocol:
            # granian ends a body with one empty chunk, and reports a broken one only by a second.
            if ended:
                raise Invalid(CUT_SHORT)
            ended = not chunk
            body.write(chunk)
            check_size(body.tell())
    except BaseException:
        body.close()
        raise
    return body


def check_size(size: int) -> None:
    if size > limits.MAX_REQUEST_BYTES:
        raise TooLarge(f"A request may hold at most {limits.MAX_REQUEST_BYTES // limits.MEGABYTE} MB.")
