"""The real `serve`, run as a subprocess on a free loopback port."""

import os
import re
import signal
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Self

from tests.support.services import descendants, free_port, signal_tree, wait_until

MANAGE = [sys.executable, str(Path(__file__).resolve().parents[2] / "manage.py")]
SITE_SETTINGS = ("CARDGAME_", "DJANGO_", "DATABASE_URL", "REDIS_URL", "PROMETHEUS_")


class Site:
    """Sites given the same data folder, or the same DATABASE_URL, are nodes of one installation.

    `env` is the site's whole configuration: the caller's own settings are not inherited.
    """

    def __init__(
        self,
        data_dir: Path,
        env: Mapping[str, str] | None = None,
        *,
        workers: int = 1,
        only: Sequence[str] = (),
        demo: bool = False,
        command: Sequence[str] = MANAGE,
    ) -> None:
        self.data_dir = Path(data_dir)
        self.data_dir.mkdir(parents=True, exist_ok=True)
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.command = list(command)
        self.arguments = [f"--port={self.port}", f"--workers={workers}", *(f"--only={role}" for role in only)]
        if demo:
            self.arguments.append("--demo")
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(SITE_SETTINGS)}
        self.env = {**inherited, "CARDGAME_DATA_DIR": str(self.data_dir), **(env or {})}
        self.log_file = self.data_dir / f"serve-{self.port}.log"
        self.process: subprocess.Popen[bytes] | None = None
        self.log_before_launch = 0

    @property
    def log(self) -> str:
        """Everything printed, over all starts."""
        return self.log_file.read_text(errors="replace") if self.log_file.exists() else ""

    def launch(self) -> Self:
        """Start without waiting, so that several nodes can start at once."""
        if not self.process:
            self.log_before_launch = len(self.log)
            with self.log_file.open("ab") as log:
                self.process = subprocess.Popen(
                    [*self.command, "serve", *self.arguments],
                    env=self.env,
                    cwd=self.data_dir,
                    stdin=subprocess.DEVNULL,
                    stdout=log,
                    stderr=log,
                )
        return self

    def start(self) -> Self:
        process = self.launch().process
        assert process

        def settled() -> bool:
            return process.poll() is not None or "cardgame is running" in self.log[self.log_before_launch :]

        try:
            wait_until(settled, "serve to start", timeout=240)
        except TimeoutError:
            self.kill()
        if process.poll() is not None:
            self.process = None
            raise RuntimeError(f"serve did not start:\n{self.log}")
        return self

    def stop(self) -> int | None:
        """Stop with SIGTERM and return the exit status."""
        if not self.process:
            return None
        self.process.terminate()
        status = self.process.wait(90)
        self.process = None
        return status

    def kill(self) -> None:
        """SIGKILL every process of the site, as a lost machine would."""
        if self.process:
            self.process.send_signal(signal.SIGSTOP)  # so that it replaces no child meanwhile
            signal_tree(self.process.pid, signal.SIGKILL)
            self.process.wait()
            self.process = None

    def restart(self) -> None:
        self.stop()
        self.start()

    def reload(self) -> None:
        """Send SIGHUP and wait until the web processes have been replaced."""
        assert self.process
        before = self.log.count("Replaced the web processes")
        self.process.send_signal(signal.SIGHUP)
        wait_until(lambda: self.log.count("Replaced the web processes") > before, "new web processes")

    def leader(self, job: str) -> int:
        """Return the process last started for "web", "worker", "long worker" or "schedule"."""
        return int(re.findall(rf"Started {job} \(process (\d+)\)", self.log)[-1])

    def pids(self, role: str) -> list[int]:
        """Return the processes that do a job's work. For "web" they are granian's children."""
        if f"Started {role} (" not in self.log:
            return []
        return descendants(self.leader(role)) if role == "web" else [self.leader(role)]

    def manage(
        self, *arguments: object, check: bool = True, input: str | None = None
    ) -> subprocess.CompletedProcess[str]:
        done = subprocess.run(
            [*self.command, *map(str, arguments)],
            env=self.env,
            cwd=self.data_dir,
            input=input,
            capture_output=True,
            text=True,
        )
        if check and done.returncode:
            raise RuntimeError(f"{arguments} exited with {done.returncode}:\n{done.stdout}{done.stderr}")
        return done

    def token(self, name: str) -> str:
        """An API token of that account, which is made if needed."""
        return self.manage("issue_token", name, "--create").stdout.strip()

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *error: object) -> None:
        self.stop()
