"""Runs granian and Celery side by side, restarts whichever dies, and stops them together.

Each of them looks after its own pool of processes. The reload is here because granian's own stops the old
processes after a fixed time, whether or not the new ones could start.
"""

import contextlib
import logging
import os
import select
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

from django.core.management import CommandError

from cardgame.serving.lifeline import GRACE_SECONDS

logger = logging.getLogger("cardgame.serve")
logger.setLevel(logging.INFO)  # a few lines a start, worth having at any level

TICK_SECONDS = 0.05
START_SECONDS = 180
RESTART_SECONDS = 5  # the least time between two starts of a job, so that one that cannot start does not spin


class Child:
    """One job's process, in a process group with whatever it forks."""

    def __init__(self, name: str, arguments: list[str]) -> None:
        self.started_at = time.monotonic()
        self.stop_by = float("inf")
        self.lifeline, theirs = socket.socketpair()
        # -P and the path: run this very copy of the code, whatever the working folder holds.
        path = [str(Path(__file__).resolve().parents[2]), *filter(None, [os.environ.get("PYTHONPATH")])]
        with theirs:
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-m", "cardgame.serving.roles", *arguments],
                env={**os.environ, "PYTHONPATH": os.pathsep.join(path)},
                stdin=theirs.fileno(),
                start_new_session=True,  # Ctrl-C reaches the supervisor alone
            )
        logger.info("Started %s (process %s).", name, self.process.pid)

    def is_ready(self) -> bool:
        if self.has_ended() or not select.select([self.lifeline], [], [], 0)[0]:
            return False
        return bool(self.lifeline.recv(1, socket.MSG_PEEK))

    def has_ended(self) -> bool:
        if self.process.returncode is None and self.process.poll() is not None:
            self.kill()  # whatever it forked
            self.lifeline.close()
        return self.process.returncode is not None

    def kill(self) -> None:
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(self.process.pid, signal.SIGKILL)


class Supervisor:
    def __init__(self, jobs: dict[str, list[str]]) -> None:
        """Prepare the jobs. `jobs` gives each one's name, and its arguments for `cardgame.serving.roles`."""
        self.jobs = jobs
        self.children: dict[str, Child] = {}
        self.new_web: Child | None = None
        self.leaving: list[Child] = []
        self.stop_requests = 0
        self.reload_requested = False

    def run(self, announce: Callable[[], None]) -> None:
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            signal.signal(number, self.on_signal)
        try:
            self.children.update((name, Child(name, arguments)) for name, arguments in self.jobs.items())
            if self.wait_for_start():
                announce()
            while not self.stop_requests:
                self.restart_the_dead()
                self.replace_web()
                self.tick()
        finally:
            for child in filter(None, [*self.children.values(), self.new_web]):
                self.dismiss(child)
            while self.leaving:
                self.tick()

    def on_signal(self, number: int, frame: object) -> None:
        if number == signal.SIGHUP:
            self.reload_requested = "web" in self.jobs
        else:
            self.stop_requests += 1

    def wait_for_start(self) -> bool:
        for name, child in self.children.items():
            while not (child.is_ready() or self.stop_requests):
                if child.has_ended():
                    raise CommandError(f"The {name} process could not start. Its error is above.")
                if time.monotonic() > child.started_at + START_SECONDS:
                    raise CommandError(f"The {name} process did not start within {START_SECONDS} seconds.")
                self.tick()
        return not self.stop_requests

    def restart_the_dead(self) -> None:
        for name, child in self.children.items():
            if child.has_ended() and time.monotonic() > child.started_at + RESTART_SECONDS:
                logger.error("The %s process ended with status %s.", name, child.process.returncode)
                self.children[name] = Child(name, self.jobs[name])

    def replace_web(self) -> None:
        """Start a second granian on the same port, and stop the first once the second is ready."""
        if not self.new_web:
            if self.reload_requested:
                self.reload_requested, self.new_web = False, Child("web", self.jobs["web"])
        elif self.new_web.has_ended():
            logger.error("A new web process could not start, so the old ones go on serving.")
            self.new_web = None
        elif self.new_web.is_ready():
            self.dismiss(self.children["web"])
            self.children["web"], self.new_web = self.new_web, None
            logger.info("Replaced the web processes.")

    def dismiss(self, child: Child) -> None:
        child.lifeline.close()
        child.stop_by = time.monotonic() + GRACE_SECONDS
        self.leaving.append(child)

    def tick(self) -> None:
        """Wait a moment, and kill the dismissed children whose time is up. A second Ctrl-C means now."""
        time.sleep(TICK_SECONDS)
        self.leaving = [child for child in self.leaving if not child.has_ended()]
        for child in self.leaving:
            if self.stop_requests > 1 or time.monotonic() > child.stop_by:
                child.kill()
