import os
import signal
import socket
import subprocess
import threading
from collections import Counter
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection

import httpx
import pytest
from django.conf import settings
from django.core.management import CommandError, call_command

from cardgame.serving.migrating import alone
from tests.support.database import site_environment
from tests.support.services import descendants, wait_until
from tests.support.site import Site
from tests.support.tables import AtTable, following, next_frame


def running(pids):
    listing = ["ps", "-o", "stat=", "-p", ",".join(map(str, pids))]
    return [
        state for state in subprocess.run(listing, capture_output=True).stdout.split() if b"Z" not in state
    ]


def answers(site):
    with suppress(httpx.TransportError):
        return httpx.get(f"{site.url}/healthz", timeout=90).status_code == 200


@contextmanager
def under_load(site):
    """Counts the answers to requests made all the while, on kept connections and on new ones."""
    answers, done = Counter(), threading.Event()

    def ask(headers):
        with closing(HTTPConnection("127.0.0.1", site.port, timeout=90)) as connection:
            while not done.wait(0.01):
                try:
                    connection.request("GET", "/readyz", headers=headers)
                    with connection.getresponse() as response:
                        response.read()
                        answers[response.status] += 1
                except OSError as error:
                    answers[repr(error)] += 1
                    connection.close()

    threads = [threading.Thread(target=ask, args=[headers]) for headers in ({}, {"Connection": "close"})]
    for thread in threads:
        thread.start()
    try:
        yield answers
    finally:
        done.set()
        for thread in threads:
            thread.join()


@pytest.mark.django_db(transaction=True)
def test_sighup_drops_no_request_and_sigterm_finishes_those_under_way(ann, game):
    table = AtTable.hosted_by(ann, game)
    with Site(settings.DATA_DIR, site_environment(), only=["web"]) as site:
        old = site.pids("web")
        with under_load(site) as statuses:
            site.reload()
            wait_until(lambda: not running(old))
        assert set(statuses) == {200}
        new = [site.leader("web"), *site.pids("web")]

        body = b'{"pack": "standard"}'
        headers = {"Authorization": f"Bearer {table.client.secret}", "Content-Type": "application/json"}
        with closing(HTTPConnection("127.0.0.1", site.port, timeout=90)) as slow:
            slow.request("POST", f"{table.url}packs/", body[:5], {**headers, "Content-Length": len(body)})
            with following(site.url + table.events, table.client.secret) as stream:
                next_frame(stream, "snapshot")
                site.process.terminate()
                list(stream)  # ends cleanly, or httpx would raise
            slow.send(body[5:])
            assert slow.getresponse().status == 201
        assert site.process.wait(90) == 0
        assert not running(new)


def test_a_new_site_starts_restarts_what_dies_and_leaves_no_orphan(tmp_path):
    with Site(tmp_path, demo=True) as site:
        assert site.log.endswith(f"cardgame is running at {site.url}/\n")
        assert httpx.get(f"{site.url}/games/lanternfall/tables/", timeout=60).status_code == 200
        [victim] = site.pids("web")
        os.kill(victim, signal.SIGKILL)
        wait_until(lambda: set(site.pids("web")) - {victim} and answers(site), "granian to replace it")
        victims = {job: site.leader(job) for job in ("web", "schedule", "worker", "long worker")}
        families = [pid for victim in victims.values() for pid in (victim, *descendants(victim))]
        for victim in victims.values():
            os.kill(victim, signal.SIGKILL)
        wait_until(lambda: all(site.leader(job) != victim for job, victim in victims.items()))
        wait_until(lambda: not running(families) and answers(site))
        wait_until(lambda: descendants(site.pids("worker")[0]), "the worker's pool")
        family = descendants(site.process.pid)
        site.process.kill()
        wait_until(lambda: not running(family))


def test_web_processes_that_are_spawned_as_on_macos_serve_and_outlast_a_broken_reload(
    transactional_db, tmp_path
):
    own_settings = tmp_path / "own_settings.py"
    own_settings.write_text(
        "import multiprocessing\n"
        "from cardgame.settings import *\n"
        "multiprocessing.set_start_method('spawn', force=True)\n"
    )
    env = site_environment() | {"DJANGO_SETTINGS_MODULE": "own_settings", "PYTHONPATH": str(tmp_path)}
    with Site(tmp_path, env, only=["web"]) as site:
        own_settings.write_text("a slip of the pen")
        site.process.send_signal(signal.SIGHUP)
        wait_until(lambda: "the old ones go on serving" in site.log)
        assert httpx.get(f"{site.url}/readyz", timeout=60).status_code == 200


def test_a_busy_port_gives_a_sentence_even_if_another_serve_has_it():
    taken = socket.create_server(("127.0.0.1", 0), reuse_port=True)
    with taken, pytest.raises(CommandError, match=r"Port \d+ is in use"):
        call_command("serve", port=taken.getsockname()[1])


@pytest.mark.parametrize("option", [{"port": 70000}, {"workers": 0}])
def test_an_impossible_option_is_named(option):
    with pytest.raises(CommandError, match=f"--{next(iter(option))} must be"):
        call_command("serve", **option)


def test_nodes_prepare_the_database_one_at_a_time(race):
    inside = threading.Barrier(2)

    def meets_the_other():
        with alone():
            try:
                return inside.wait(0.5) >= 0
            except threading.BrokenBarrierError:
                return False

    assert race([meets_the_other] * 2) == [False, False]
