"""Starts one child of `serve`: `python -m cardgame.serving.roles web|worker|beat ARGUMENTS`."""

import os
import sys
import threading
import warnings

from cardgame.serving import lifeline


def run_celery(*arguments: str) -> None:
    # The supervisor has run Django's checks, which import every view.
    os.environ["CELERY_SKIP_CHECKS"] = "1"
    from celery import signals

    from cardgame.celery import app

    # Containers often run as root, and this would be printed under the URL.
    warnings.filterwarnings("ignore", "You're running the worker with superuser privileges")
    # Ready before the broker answers: a site must start while Redis is down.
    for started in (signals.celeryd_after_setup, signals.beat_init):
        started.connect(lambda **_: lifeline.say_ready(), weak=False)
    app.start(["--quiet", *arguments])


if __name__ == "__main__":
    threading.Thread(target=lifeline.stop_when_cut, daemon=True).start()
    if sys.argv[1] == "web":
        from cardgame.serving.web import run_web

        run_web(*sys.argv[2:])
    else:
        run_celery(*sys.argv[1:])
