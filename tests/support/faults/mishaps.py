"""What goes wrong during a fault run. Each returns once whatever it broke has been started again."""

import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor

import httpx
import redis

from tests.support.services import descendants, wait_until

REFUSED_WITHIN_SECONDS = 30
MEANWHILE_SECONDS = 8
PICTURE = f"/media/{'0' * 64}.webp"


class Mishaps:
    def __init__(self, site, postgres, redis_server, store, random):
        self.store = store
        self.late = []  # answers that took too long. They fail the run, but its books are still checked
        self.site, self.postgres, self.redis, self.random = site, postgres, redis_server, random

    def all(self):
        found = {
            "kill a web process": lambda: self.kill("web"),
            "kill the worker": lambda: self.kill("worker"),
            "kill the long worker": lambda: self.kill("long worker"),
            "kill a task's process": self.kill_task_process,
            "kill the schedule": lambda: self.kill("schedule"),
            "kill the whole site": lambda: self.outage(self.site.kill, self.site.start),
        }
        if self.redis:
            found |= {
                "restart Redis": lambda: self.outage(self.redis.kill, self.redis.start),
                "empty Redis": self.empty_redis,
                "freeze Redis": lambda: self.outage(self.redis.freeze, self.redis.thaw),
            }
        if self.postgres:
            found |= {
                "restart PostgreSQL": lambda: self.outage(self.postgres.stop, self.postgres.start),
                "kill PostgreSQL": lambda: self.outage(self.postgres.kill, self.postgres.start),
                "freeze PostgreSQL": self.freeze_postgres,
            }
        if self.store:
            found["silence S3"] = self.silence_store
        return found

    def outage(self, begin, end):
        begin()
        time.sleep(self.random.uniform(0.5, 2.5))  # the length of the outage
        end()

    def freeze_postgres(self):
        self.wait_for_site()
        with self.postgres.frozen():
            self.crowd_is_refused(["/api/v1/games/"] * 40 + ["/readyz"], meanwhile=["/healthz"])

    def silence_store(self):
        self.wait_for_site()
        self.store.awake.clear()
        try:
            self.crowd_is_refused([PICTURE] * 20, meanwhile=["/healthz", "/api/v1/games/"])
        finally:
            self.store.awake.set()

    def wait_for_site(self):
        def is_ready():
            try:
                return httpx.get(f"{self.site.url}/readyz", timeout=60).is_success
            except httpx.TransportError:
                return False

        wait_until(is_ready, "the site to get over the last fault")

    def crowd_is_refused(self, paths, meanwhile):
        """Send more requests than there are threads. Each must get a 503, while other paths answer."""
        with (
            httpx.Client(base_url=self.site.url, timeout=REFUSED_WITHIN_SECONDS) as client,
            ThreadPoolExecutor(len(paths)) as crowd,
        ):
            answers = [crowd.submit(client.get, path) for path in paths]
            while not all(answer.done() for answer in answers):
                for path in meanwhile:
                    answer = client.get(path)
                    assert answer.status_code == 200, f"{path} failed meanwhile"
                    if (seconds := answer.elapsed.total_seconds()) > MEANWHILE_SECONDS:
                        self.late.append(f"{path} took {seconds:.1f} s, beside a crowd at {paths[0]}")
                time.sleep(0.5)
        assert {answer.result().status_code for answer in answers} == {503}

    def kill(self, role):
        pid = self.random.choice(wait_until(lambda: self.site.pids(role)))
        if pid in descendants(self.site.process.pid):  # never a number that has passed to another program
            os.kill(pid, signal.SIGKILL)
        wait_until(lambda: pid not in self.site.pids(role), f"a new {role} process")

    def kill_task_process(self):
        pool = wait_until(lambda: descendants(self.site.pids("worker")[0]), "the worker's pool", timeout=240)
        os.kill(self.random.choice(pool), signal.SIGKILL)

    def empty_redis(self):
        with redis.Redis.from_url(self.redis.url) as client:
            client.flushall()
