import errno
import http.client
import os
import socket
from contextlib import closing, nullcontext, suppress
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor

from cardgame.serving.migrating import alone
from cardgame.serving.supervisor import Supervisor

ROLES = ("web", "worker", "schedule")
MAX_WORKERS = 64
QUICK_TASKS = 4  # at once


class Command(BaseCommand):
    help = "Migrate, then run the web server, the Celery worker and its schedule until Ctrl-C or SIGTERM."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="address to listen on (default 127.0.0.1)")
        parser.add_argument("--port", type=int, default=8000, help="default 8000; 0 picks a free one")
        parser.add_argument(
            "--workers",
            type=int,
            default=min(os.cpu_count() or 1, 4),
            help="web processes (default: one per core, up to 4)",
        )
        parser.add_argument("--demo", action="store_true", help="add the demo games and accounts, once")
        parser.add_argument("--only", action="append", choices=ROLES, help="run this role alone; repeatable")

    def handle(self, *args: Any, host: str, port: int, workers: int, demo: bool, **options: Any) -> None:
        if not 0 <= port <= 65535:
            raise CommandError("--port must be between 0 and 65535.")
        if not 1 <= workers <= MAX_WORKERS:
            raise CommandError(f"--workers must be between 1 and {MAX_WORKERS}.")
        roles = [role for role in ROLES if role in (options["only"] or ROLES)]
        jobs, where = {}, f"its {' and '.join(roles)}"
        with reserve(host, port) if "web" in roles else nullcontext() as reserved:
            if reserved:
                host, port = reserved.getsockname()[:2]
                jobs["web"], where = ["web", host, str(port), str(workers)], f"at {url_of(host, port)}"
            lines = self.prepare(demo)
        if "worker" in roles:
            jobs["worker"] = worker(settings.QUICK_QUEUE, QUICK_TASKS)
            # A process that waits with one long task must not have taken others, which a free one could do.
            jobs["long worker"] = [
                *worker(settings.LONG_QUEUE, settings.LONG_TASKS),
                "--prefetch-multiplier=1",
            ]
        if "schedule" in roles:
            # This scheduler keeps no file, so nodes can share a data folder.
            jobs["schedule"] = ["beat", "--scheduler=celery.beat:Scheduler"]

        def announce() -> None:
            self.stdout.write("\n".join([*lines, f"cardgame is running {where}"]))
            self.stdout.flush()

        Supervisor(jobs).run(announce)

    def prepare(self, demo: bool) -> list[str]:
        """Bring the database up to date, and return what to print above the URL."""
        lines: list[str] = []
        try:
            with alone():
                executor = MigrationExecutor(connection)
                if executor.migration_plan(executor.loader.graph.leaf_nodes()):
                    self.stderr.write("Preparing the database…", style_func=str)
                    call_command("migrate", interactive=False, verbosity=0)
                if demo:
                    from cardgame.serving.demo import install_demo

                    lines = install_demo()
        except OperationalError as error:
            raise CommandError(f"The database cannot be used: {' '.join(str(error).split())}") from error
        except KeyboardInterrupt:
            raise CommandError("Stopped before the site had started.") from None
        connection.close()
        if close_pool := getattr(connection, "close_pool", None):
            close_pool()
        return lines


def worker(queue: str, processes: int) -> list[str]:
    """Return Celery's arguments for a worker that takes one queue."""
    alone = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
    name = f"--hostname={queue}-{os.getpid()}@%h"
    return ["worker", f"--queues={queue}", "--pool=prefork", f"--concurrency={processes}", name, *alone]


def reserve(host: str, port: int) -> socket.socket:
    """Take the port for ourselves alone. granian would share it with another `serve` and say nothing."""
    try:
        family, _, _, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        return socket.create_server(address[:2], family=family)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            sentence = f"Port {port} is in use. Stop the program that has it, or choose another with --port."
        else:
            sentence = f"Cannot listen on {host}, port {port}: {error.strerror}."
        raise CommandError(sentence) from error


def url_of(host: str, port: int) -> str:
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def answers(listener: socket.socket) -> bool:
    """Tell whether the site on this socket answers /healthz. A released name, which `serve` does not need."""
    probe = http.client.HTTPConnection(url_of(*listener.getsockname()[:2]).split("/")[2], timeout=5)
    with closing(probe), suppress(OSError, http.client.HTTPException):
        probe.request("GET", "/healthz")
        return probe.getresponse().status == 200
    return False
