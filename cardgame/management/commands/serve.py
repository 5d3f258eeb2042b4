import http.client
import os
import socket
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor

from cardgame.serving.cores import cores_for
from cardgame.serving.listening import listen, url_of
from cardgame.serving.migrating import alone
from cardgame.serving.roles import ROLES
from cardgame.serving.supervisor import Job, Supervisor

MAX_WORKERS = 64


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
        cores = cores_for(workers)
        listeners = listen(host, port, workers) if "web" in roles else []
        try:
            lines = self.prepare(demo)
        except KeyboardInterrupt:
            raise CommandError("Stopped before the site had started.") from None
        jobs = [Job("web", f"web {n + 1}", listener, cores[n]) for n, listener in enumerate(listeners)]
        jobs += [Job(role, role) for role in roles if role != "web"]
        where = f"at {url_of(listeners[0])}" if listeners else f"its {' and '.join(roles)}"

        def announce() -> None:
            self.stdout.write("\n".join([*lines, f"cardgame is running {where}"]))
            self.stdout.flush()

        Supervisor(jobs).run(lambda: not listeners or answers(listeners[0]), announce)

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
        connection.close()
        if close_pool := getattr(connection, "close_pool", None):
            close_pool()
        return lines


def answers(listener: socket.socket) -> bool:
    probe = http.client.HTTPConnection(url_of(listener).split("/")[2], timeout=5)
    try:
        probe.request("GET", "/healthz", headers={"Host": "localhost"})
        return probe.getresponse().status == 200
    except (OSError, http.client.HTTPException):
        return False
    finally:
        probe.close()
