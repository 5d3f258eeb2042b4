"""The listening sockets. The supervisor keeps them, so connections queue while a web process is replaced."""

import errno
import socket

from django.core.management import CommandError

BACKLOG = 4096


def listen(host: str, port: int, count: int) -> list[socket.socket]:
    """One socket per web process, all on one port: the kernel then spreads connections evenly."""
    try:
        family, _, _, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        # A shared port would be shared with another `serve` too, so first ask for it alone.
        with socket.create_server(address[:2], family=family) as probe:
            address = probe.getsockname()
        return [
            socket.create_server(address[:2], family=family, backlog=BACKLOG, reuse_port=True)
            for _ in range(count)
        ]
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            sentence = f"Port {port} is in use. Stop the program that has it, or choose another with --port."
        else:
            sentence = f"Cannot listen on {host}, port {port}: {error.strerror}."
        raise CommandError(sentence) from error


def url_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"
