"""How each process of `serve` starts: `python -m cardgame.serving.roles ROLE LIFELINE [LISTENER]`."""

import contextlib
import os
import signal
import socket
import sys
import threading
import time
import warnings
from collections.abc import Callable

import django

ROLES = ("web", "worker", "schedule")
GRACE_SECONDS = 30
# Processes, not threads: a forecast that computes for ten seconds must not delay a reward.
WORKER_PROCESSES = 4


def stop_when_orphaned(lifeline: socket.socket) -> None:
    with contextlib.suppress(OSError):
        lifeline.recv(1)  # returns only when the supervisor is gone
    os.kill(os.getpid(), signal.SIGTERM)
    time.sleep(GRACE_SECONDS)
    os.killpg(0, signal.SIGKILL)


def run_celery(role: str, ready: Callable[[], object]) -> None:
    # The supervisor has run Django's checks, which import every view.
    os.environ["CELERY_SKIP_CHECKS"] = "1"
    from celery import signals

    from cardgame.celery import app

    # Containers often run as root, and this would be printed under the URL.
    warnings.filterwarnings("ignore", "You're running the worker with superuser privileges")
    # Ready before the broker answers: a site must start while Redis is down.
    started = signals.celeryd_after_setup if role == "worker" else signals.beat_init
    started.connect(lambda **_: ready(), weak=False)
    if role == "worker":
        pool = ["--pool=prefork", f"--concurrency={WORKER_PROCESSES}", f"--hostname={os.getpid()}@%h"]
        alone = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
        app.start(["--quiet", "worker", *pool, *alone])
    else:
        # This scheduler keeps no file, so nodes can share a data folder.
        app.start(["--quiet", "beat", "--scheduler=celery.beat:Scheduler"])


def main(role: str, lifeline_number: str, listener_number: str = "") -> None:
    lifeline = socket.socket(fileno=int(lifeline_number))
    threading.Thread(target=stop_when_orphaned, args=[lifeline], daemon=True).start()

    def ready() -> None:
        with contextlib.suppress(OSError):
            lifeline.send(b"!")

    if role == "web":
        django.setup()
        from cardgame.serving.web import run_web

        run_web(int(listener_number), ready)
    else:
        run_celery(role, ready)


if __name__ == "__main__":
    main(*sys.argv[1:])
