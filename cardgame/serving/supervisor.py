"""Keeps the site's processes running, replaces them on SIGHUP and stops them together."""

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
from dataclasses import dataclass
from pathlib import Path

from django.core.management import CommandError

from cardgame.serving.cores import pin
from cardgame.serving.roles import GRACE_SECONDS

logger = logging.getLogger("cardgame.serve")
logger.setLevel(logging.INFO)  # a few lines a start, worth having at any level

TICK_SECONDS = 0.05
START_SECONDS = 180
LONGEST_PAUSE_SECONDS = 15


@dataclass(frozen=True)
class Job:
    role: str
    name: str
    listener: socket.socket | None = None
    core: int | None = None


class Child:
    """One process doing a job. It says on its lifeline when it is ready, and stops if the line is cut."""

    def __init__(self, job: Job, failures: int = 0) -> None:
        self.job = job
        self.failures = failures
        self.ready = False
        self.stop_by: float | None = None
        self.restart_at: float | None = None
        self.lifeline, theirs = socket.socketpair()
        shared = [theirs.fileno(), *([job.listener.fileno()] if job.listener else [])]
        # -P and the path: run this very copy of the code, whatever the working folder holds.
        path = [str(Path(__file__).resolve().parents[2]), *filter(None, [os.environ.get("PYTHONPATH")])]
        with theirs:
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-m", "cardgame.serving.roles", job.role, *map(str, shared)],
                env={**os.environ, "PYTHONPATH": os.pathsep.join(path)},
                stdin=subprocess.DEVNULL,
                pass_fds=shared,
                start_new_session=True,  # Ctrl-C reaches the supervisor alone
            )
        if job.core is not None:
            pin(self.process.pid, job.core)
        logger.info("Started %s (process %s).", job.name, self.process.pid)

    def is_ready(self) -> bool:
        if not self.ready and not self.has_ended() and select.select([self.lifeline], [], [], 0)[0]:
            self.ready = bool(self.lifeline.recv(1))
        return self.ready

    def has_ended(self) -> bool:
        if self.process.returncode is None and self.process.poll() is not None:
            self.kill()  # whatever it forked
            self.lifeline.close()
        return self.process.returncode is not None

    def stop(self) -> None:
        self.stop_by = time.monotonic() + GRACE_SECONDS
        if not self.has_ended():
            self.process.terminate()

    def kill(self) -> None:
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(self.process.pid, signal.SIGKILL)


class Supervisor:
    def __init__(self, jobs: list[Job]) -> None:
        self.jobs = jobs
        self.children: list[Child] = []
        self.successors: list[Child] = []
        self.leaving: list[Child] = []
        self.stop_requests = 0
        self.reload_requested = False

    def run(self, healthy: Callable[[], bool], announce: Callable[[], None]) -> None:
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            signal.signal(number, self.on_signal)
        try:
            self.children.extend(Child(job) for job in self.jobs)
            if self.wait_for_start(healthy):
                announce()
            while not self.stop_requests:
                self.restart_the_dead()
                self.replace_web()
                self.see_out()
                time.sleep(TICK_SECONDS)
        finally:
            self.stop_all()

    def on_signal(self, number: int, frame: object) -> None:
        if number == signal.SIGHUP:
            self.reload_requested = True
        else:
            self.stop_requests += 1

    def wait_for_start(self, healthy: Callable[[], bool]) -> bool:
        deadline = time.monotonic() + START_SECONDS
        while not self.stop_requests:
            if ended := [child.job.name for child in self.children if child.has_ended()]:
                raise CommandError(f"The {ended[0]} process could not start. Its error is above.")
            if all(child.is_ready() for child in self.children) and healthy():
                return True
            if time.monotonic() > deadline:
                raise CommandError(f"The site did not answer /healthz within {START_SECONDS} seconds.")
            time.sleep(TICK_SECONDS)
        return False

    def restart_the_dead(self) -> None:
        for place, child in enumerate(self.children):
            # One that never got ready will likely fail again, so each try waits longer.
            failures = 0 if child.is_ready() else child.failures + 1
            if not child.has_ended():
                continue
            if child.restart_at is None:
                logger.error("The %s process ended with status %s.", child.job.name, child.process.returncode)
                child.restart_at = time.monotonic() + min(2**failures - 1, LONGEST_PAUSE_SECONDS)
            if time.monotonic() >= child.restart_at:
                self.children[place] = Child(child.job, failures)

    def replace_web(self) -> None:
        """The old web processes serve until every new one is ready."""
        if self.reload_requested and not self.successors:
            self.reload_requested = False
            self.successors = [Child(job) for job in self.jobs if job.listener]
        if any(child.has_ended() for child in self.successors):
            logger.error("A new web process could not start, so the old ones go on serving.")
            self.dismiss(self.successors)
            self.successors = []
        elif self.successors and all(child.is_ready() for child in self.successors):
            self.dismiss([child for child in self.children if child.job.listener])
            self.children = self.successors + [child for child in self.children if not child.job.listener]
            self.successors = []
            logger.info("Replaced the web processes.")

    def dismiss(self, children: list[Child]) -> None:
        for child in children:
            child.stop()
        self.leaving.extend(children)

    def see_out(self) -> None:
        self.leaving = [child for child in self.leaving if not child.has_ended()]
        for child in self.leaving:
            # A second Ctrl-C means now.
            if self.stop_requests > 1 or time.monotonic() > (child.stop_by or 0):
                child.kill()

    def stop_all(self) -> None:
        self.dismiss(self.children + self.successors)
        for job in self.jobs:
            if job.listener:
                job.listener.close()
        while self.leaving:
            self.see_out()
            time.sleep(TICK_SECONDS)
