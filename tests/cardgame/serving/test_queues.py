"""The two queues, through the real broker and workers."""

import os
import signal
from contextlib import suppress
from pathlib import Path

from django.conf import settings

from cardgame.management.commands.serve import QUICK_TASKS
from tests.support.database import site_environment
from tests.support.services import descendants, wait_until
from tests.support.site import Site

SEND = """
from tests.support.waiting.tasks import ask, wait
for task, count in ((wait, 10), (ask, 40)):
    for number in range(count):
        task.delay(number)
"""


def environment():
    env = site_environment() | {"DJANGO_SETTINGS_MODULE": "tests.support.waiting.settings"}
    env["PYTHONPATH"] = str(Path(__file__).parents[3])
    if settings.REDIS_URL:  # apart from the shared site's workers
        env["REDIS_URL"] = f"{settings.REDIS_URL.rsplit('/', 1)[0]}/15"
    return env


def test_both_workers_go_on_after_their_idle_processes_are_killed(transactional_db, tmp_path):
    def work(number):
        send = f"from tests.support.waiting.tasks import *; ask.delay({number}); wait.delay({number})"
        site.manage("shell", "--no-imports", "-c", send)
        for name in (f"asked-{number}-*", f"waiting-{number}*"):
            wait_until(lambda name=name: list(tmp_path.glob(name)), name, timeout=45)

    (tmp_path / "go-on").touch()
    with Site(tmp_path, environment(), only=["worker"]) as site:
        work(1)
        for pid in [pid for job in ("worker", "long worker") for pid in descendants(site.leader(job))]:
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
        wait_until(lambda: "signal 9" in site.log or "status -9" in site.log, "the loss to be noticed")
        wait_until(lambda: settings.REDIS_URL or site.log.count("status -9") == 2, "both workers to end", 20)
        work(2)
    assert "Traceback" not in site.log.rpartition("Started")[2]


def test_long_tasks_wait_side_by_side_and_delay_no_quick_one(transactional_db, tmp_path):
    def files(pattern):
        return [path.name for path in tmp_path.glob(pattern)]

    with Site(tmp_path, environment(), only=["worker"]) as site:
        try:
            site.manage("shell", "--no-imports", "-c", SEND)
            wait_until(lambda: (len(files("waiting-*")), len(files("asked-*"))) == (settings.LONG_TASKS, 40))
        finally:
            (tmp_path / "go-on").touch()
        wait_until(lambda: len(files("waiting-*")) == 10, "the long tasks that were queued")
    connections = {name.rsplit("-", 1)[1] for name in files("asked-*")}
    assert len(connections) <= 2 * QUICK_TASKS  # on PostgreSQL; not one or two for each task
