"""A child's end of its line to the supervisor, which is a socket given to it as standard input.

The child writes to say that it is ready. The supervisor cuts the line to stop it, and so does its death.
"""

import contextlib
import os
import select
import signal
import time

GRACE_SECONDS = 30
WIND_DOWN_SECONDS = 0.25


def say_ready() -> None:
    with contextlib.suppress(OSError):
        os.write(0, b"!")


def wait_until_cut() -> None:
    select.select([0], [], [])


def stop_when_cut() -> None:
    wait_until_cut()
    time.sleep(WIND_DOWN_SECONDS)  # the web processes watch the line too, and are seeing their clients off
    os.kill(os.getpid(), signal.SIGTERM)
    time.sleep(GRACE_SECONDS)
    os.killpg(0, signal.SIGKILL)
