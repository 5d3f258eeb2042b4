"""Frees the threads that wait for a frozen PostgreSQL.

A frozen server's kernel still acknowledges every packet, so no TCP timeout fires, and the server cannot
enforce a statement timeout. Nor may a long statement simply be cut off: migrations and audits have them. So
when one has run for a while, a new connection asks whether the server answers at all.
"""

import logging
import os
import socket
import threading
import time
from contextlib import closing, suppress
from typing import Any
from weakref import WeakSet

import psycopg
from psycopg.pq import TransactionStatus

log = logging.getLogger(__name__)
LOOK_SECONDS = 3
ANSWER_SECONDS = 5


class Watchdog:
    """Watches one process's connections to one server, from a thread of its own."""

    def __init__(self, params: dict[str, Any]) -> None:
        self.params = {**params, "autocommit": True, "connect_timeout": ANSWER_SECONDS}
        self.connections: WeakSet[psycopg.Connection[Any]] = WeakSet()
        self.lock = threading.Lock()
        threading.Thread(target=self.run, name="postgresql-watchdog", daemon=True).start()

    def watch(self, connection: psycopg.Connection[Any]) -> None:
        with self.lock:
            self.connections.add(connection)

    def watched(self) -> list[psycopg.Connection[Any]]:
        with self.lock:
            return list(self.connections)

    def waiting(self) -> set[int]:
        return {
            id(each) for each in self.watched() if each.info.transaction_status == TransactionStatus.ACTIVE
        }

    def run(self) -> None:
        while True:
            before = self.waiting()
            time.sleep(LOOK_SECONDS)
            if before & self.waiting() and self.is_frozen():
                log.error(
                    "PostgreSQL has not answered for %d seconds; leaving its connections.", ANSWER_SECONDS
                )
                for connection in self.watched():
                    cut(connection)

    def is_frozen(self) -> bool:
        """Tell whether the server is silent. One that refuses a new connection has answered."""
        started = time.monotonic()
        try:
            with closing(psycopg.connect(**self.params)) as probe:
                # A statement too, since a pooler would let us in by itself.
                timer = threading.Timer(ANSWER_SECONDS, cut, [probe])
                timer.start()
                try:
                    probe.execute("SELECT 1")
                finally:
                    timer.cancel()
        except psycopg.Error:
            return time.monotonic() - started >= ANSWER_SECONDS - 1
        return False


def cut(connection: psycopg.Connection[Any]) -> None:
    """Make whoever waits on this connection fail as if the server had hung up. Safe from any thread."""
    with suppress(psycopg.Error, OSError), socket.socket(fileno=os.dup(connection.fileno())) as line:
        line.shutdown(socket.SHUT_RDWR)
