"""Throwaway PostgreSQL and Redis servers on free loopback ports, for tests, fault runs and benchmarks."""

import contextlib
import os
import pwd
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, Self

import psycopg
import redis
from psycopg import sql


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def wait_until(condition: Callable[[], Any], what: str = "the condition", timeout: float = 90) -> Any:
    """Return the condition's first true value."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {timeout} s for {what}.")
        time.sleep(0.05)
    return value


def descendants(pid: int) -> list[int]:
    listing = subprocess.run(["ps", "-A", "-o", "pid=,ppid="], capture_output=True, text=True, check=True)
    pairs = [tuple(map(int, line.split())) for line in listing.stdout.splitlines()]
    family = [pid]
    for parent in family:
        family.extend(child for child, its_parent in pairs if its_parent == parent)
    return family[1:]


def signal_tree(pid: int, number: signal.Signals) -> None:
    for member in [pid, *descendants(pid)]:
        with contextlib.suppress(ProcessLookupError):
            os.kill(member, number)


def postgres_program(name: str) -> str | None:
    """Debian keeps the server's programs off PATH, in one folder per version."""
    found = Path("/usr/lib/postgresql").glob(f"*/bin/{name}")
    newest = max(found, key=lambda path: float(path.parts[-3]), default=None)
    return str(newest) if newest else shutil.which(name)


class Service:
    """A server process whose port and data outlive stop() and kill(), until close()."""

    stop_signal = signal.SIGTERM

    def __init__(self) -> None:
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix=f"cardgame-{type(self).__name__.lower()}-"))
        self.process: subprocess.Popen[bytes] | None = None

    def launch(self, **options: Any) -> subprocess.Popen[bytes]:
        raise NotImplementedError

    def answers(self) -> bool:
        raise NotImplementedError

    def unprivileged(self) -> dict[str, Any]:
        """Popen's options for a server that refuses to run as root."""
        if os.geteuid() != 0:
            return {}
        nobody = pwd.getpwnam("nobody")
        os.chown(self.folder, nobody.pw_uid, nobody.pw_gid)
        return {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}

    @property
    def log(self) -> str:
        return (self.folder / "server.log").read_text(errors="replace")

    def start(self) -> Self:
        if self.process:
            return self
        with (self.folder / "server.log").open("ab") as log:
            process = self.process = self.launch(stdout=log, stderr=log, cwd=self.folder)
        wait_until(lambda: process.poll() is not None or self.answers(), f"{type(self).__name__} to start")
        if process.poll() is not None:
            self.process = None
            raise RuntimeError(f"{type(self).__name__} did not start:\n{self.log}")
        return self

    def stop(self) -> None:
        if self.process:
            self.thaw()
            self.process.send_signal(self.stop_signal)
            self.process.wait(90)
            self.process = None

    def kill(self) -> None:
        """End it as a crash would, with nothing flushed."""
        if self.process:
            self.process.send_signal(signal.SIGSTOP)  # so that it starts no child meanwhile
            signal_tree(self.process.pid, signal.SIGKILL)
            self.process.wait()
            self.process = None

    def restart(self) -> None:
        self.stop()
        self.start()

    def freeze(self) -> None:
        """Keep connections open but answer nothing, as a hung machine does."""
        if self.process:
            signal_tree(self.process.pid, signal.SIGSTOP)

    def thaw(self) -> None:
        if self.process:
            signal_tree(self.process.pid, signal.SIGCONT)

    @contextlib.contextmanager
    def frozen(self) -> Iterator[None]:
        self.freeze()
        try:
            yield
        finally:
            self.thaw()

    def close(self) -> None:
        self.stop()
        shutil.rmtree(self.folder, ignore_errors=True)

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *error: object) -> None:
        self.close()


class Postgres(Service):
    stop_signal = signal.SIGINT  # "fast" shutdown: does not wait for clients to leave

    def __init__(self, *, fsync: bool = False, settings: dict[str, str] | None = None) -> None:
        super().__init__()
        self.settings = {
            "listen_addresses": "127.0.0.1",
            "port": str(self.port),
            "unix_socket_directories": "",
            "max_connections": "200",
            "fsync": "on" if fsync else "off",
            **(settings or {}),
        }
        self.url = self.url_of("postgres")

    @staticmethod
    def available() -> bool:
        return postgres_program("initdb") is not None

    def url_of(self, database: str) -> str:
        return f"postgres://cardgame@127.0.0.1:{self.port}/{database}"

    def create_database(self, name: str, template: str = "template1") -> str:
        statement = sql.SQL("CREATE DATABASE {} TEMPLATE {}")
        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute(statement.format(sql.Identifier(name), sql.Identifier(template)))
        return self.url_of(name)

    def launch(self, **options: Any) -> subprocess.Popen[bytes]:
        initdb, postgres = postgres_program("initdb"), postgres_program("postgres")
        if not initdb or not postgres:
            raise RuntimeError("PostgreSQL is not installed. On Debian: apt-get install postgresql")
        options |= self.unprivileged()
        data = self.folder / "data"
        if not data.exists():
            flags = ["--username=cardgame", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync"]
            subprocess.run([initdb, "-D", data, *flags], check=True, **options)
        # After kill(), the lock file may name a process that nobody has reaped yet.
        (data / "postmaster.pid").unlink(missing_ok=True)
        settings = [f"--{name}={value}" for name, value in self.settings.items()]
        return subprocess.Popen([postgres, "-D", data, *settings], **options)

    def answers(self) -> bool:
        try:
            psycopg.connect(self.url, connect_timeout=5).close()
        except psycopg.OperationalError:
            return False
        return True


class Redis(Service):
    """Keeps nothing on disk, so a restart loses whatever was queued."""

    def __init__(self) -> None:
        super().__init__()
        self.url = self.url_of(0)

    @staticmethod
    def available() -> bool:
        return shutil.which("redis-server") is not None

    def url_of(self, database: int) -> str:
        return f"redis://127.0.0.1:{self.port}/{database}"

    def launch(self, **options: Any) -> subprocess.Popen[bytes]:
        if not self.available():
            raise RuntimeError("Redis is not installed. On Debian: apt-get install redis-server")
        flags = ["--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        return subprocess.Popen(["redis-server", *flags, "--maxmemory-policy", "noeviction"], **options)

    def answers(self) -> bool:
        try:
            with redis.Redis.from_url(self.url, socket_timeout=5) as client:
                return bool(client.ping())
        except redis.RedisError:
            return False
