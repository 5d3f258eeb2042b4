"""Starts one child of `serve`: `python -m cardgame.serving.roles web|worker|beat ARGUMENTS`."""

import os
import signal
import sys
import threading
import warnings
from typing import Any

from celery import signals

from cardgame.serving import lifeline


def run_celery(*arguments: str) -> None:
    # The supervisor has run Django's checks, which import every view.
    os.environ["CELERY_SKIP_CHECKS"] = "1"
    from django.conf import settings

    from cardgame.celery import app

    # Containers often run as root, and this would be printed under the URL.
    warnings.filterwarnings("ignore", "You're running the worker with superuser privileges")
    # Ready before the broker answers: a site must start while Redis is down.
    for started in (signals.celeryd_after_setup, signals.beat_init):
        started.connect(lambda **_: lifeline.say_ready(), weak=False)
    if not settings.REDIS_URL:
        signals.worker_ready.connect(end_if_a_process_is_lost)
    app.start(["--quiet", *arguments])


def end_if_a_process_is_lost(sender: Any, **_: object) -> None:
    """End the worker once one of its pool's processes has been replaced, so that `serve` starts it afresh.

    On the file broker, Celery's processes share one locked pipe. One that is killed while it holds the lock
    leaves all the others waiting for ever.
    """
    first, stopping = set(sender.pool.info["processes"]), threading.Event()
    signals.worker_shutting_down.connect(lambda **_: stopping.set(), weak=False)

    def watch() -> None:
        while not stopping.wait(0.5):
            if not first.issuperset(sender.pool.info["processes"]):
                os.killpg(0, signal.SIGKILL)

    threading.Thread(target=watch, daemon=True).start()


if __name__ == "__main__":
    threading.Thread(target=lifeline.stop_when_cut, daemon=True).start()
    if sys.argv[1] == "web":
        from cardgame.serving.web import run_web

        run_web(*sys.argv[2:])
    else:
        run_celery(*sys.argv[1:])
