import os
from pathlib import Path

import pytest
from django.conf import settings

from cardgame.serving.cores import cores_for
from tests.support.database import site_environment
from tests.support.site import Site

pytestmark = pytest.mark.skipif(not hasattr(os, "sched_getaffinity"), reason="only Linux pins processes")


@pytest.mark.parametrize(
    ("processes", "setting", "cores"),
    [
        (2, "on", [4, 6]),
        (4, "on", [4, 6, 4, 6]),
        (1, "on", [None]),
        (3, "on", [None] * 3),
        (2, "off", [None] * 2),
    ],
)
def test_processes_are_pinned_only_if_they_cover_the_cores_evenly(monkeypatch, processes, setting, cores):
    monkeypatch.setattr(os, "sched_getaffinity", lambda pid: {6, 4})
    monkeypatch.setenv("CARDGAME_PIN_CORES", setting)
    assert cores_for(processes) == cores


@pytest.mark.django_db(transaction=True)
def test_every_thread_of_a_web_process_keeps_to_its_core():
    cores = sorted(os.sched_getaffinity(0))[:2]
    site = Site(settings.DATA_DIR, site_environment(), workers=len(cores), only=["web"])
    site.command = ["taskset", "--cpu-list", ",".join(map(str, cores)), *site.command]
    with site:
        for pid, core in zip(site.pids("web"), cores, strict=True):
            threads = [int(task.name) for task in Path(f"/proc/{pid}/task").iterdir()]
            assert len(threads) > 8
            assert all(os.sched_getaffinity(thread) == {core} for thread in threads)
