"""Gives each web process a core of its own, on Linux.

Its threads take turns at one interpreter. Left to roam, they wake each other across cores and lose the cache.
"""

import contextlib
import os

from cardgame.environment import switch


def cores_for(processes: int) -> list[int | None]:
    """None unless every core that the site may use gets as many, since two sites might pick the same few."""
    cores = sorted(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else []
    if switch("CARDGAME_PIN_CORES", True) and cores and processes % len(cores) == 0:
        return [cores[number % len(cores)] for number in range(processes)]
    return [None] * processes


def pin(pid: int, core: int) -> None:
    """For a process just started, whose threads will inherit it."""
    with contextlib.suppress(OSError):  # it has died, or a sandbox forbids this
        os.sched_setaffinity(pid, {core})
