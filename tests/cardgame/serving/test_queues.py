"""The two queues, through the real broker and workers."""

from pathlib import Path

from django.conf import settings

from cardgame.management.commands.serve import QUICK_TASKS
from tests.support.database import site_environment
from tests.support.services import wait_until
from tests.support.site import Site

SEND = """
from tests.support.waiting.tasks import ask, wait
for task, count in ((wait, 10), (ask, 40)):
    for number in range(count):
        task.delay(number)
"""


def test_long_tasks_wait_side_by_side_and_delay_no_quick_one(transactional_db, tmp_path):
    env = site_environment() | {"DJANGO_SETTINGS_MODULE": "tests.support.waiting.settings"}
    env["PYTHONPATH"] = str(Path(__file__).parents[3])
    if settings.REDIS_URL:  # apart from the shared site's workers
        env["REDIS_URL"] = f"{settings.REDIS_URL.rsplit('/', 1)[0]}/15"

    def files(pattern):
        return [path.name for path in tmp_path.glob(pattern)]

    with Site(tmp_path, env, only=["worker"]) as site:
        try:
            site.manage("shell", "--no-imports", "-c", SEND)
            wait_until(lambda: (len(files("waiting-*")), len(files("asked-*"))) == (settings.LONG_TASKS, 40))
        finally:
            (tmp_path / "go-on").touch()
        wait_until(lambda: len(files("waiting-*")) == 10, "the long tasks that were queued")
    connections = {name.rsplit("-", 1)[1] for name in files("asked-*")}
    assert len(connections) <= 2 * QUICK_TASKS  # on PostgreSQL; not one or two for each task
