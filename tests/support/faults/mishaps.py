"""What goes wrong during a fault run. Each returns once whatever it broke has been started again."""

import os
import signal
import time

import redis

from tests.support.services import descendants, wait_until


class Mishaps:
    def __init__(self, site, postgres, redis_server, random):
        self.site, self.postgres, self.redis, self.random = site, postgres, redis_server, random

    def all(self):
        found = {
            "kill a web process": lambda: self.kill("web"),
            "kill the worker": lambda: self.kill("worker"),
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
            }
        return found

    def outage(self, begin, end):
        begin()
        time.sleep(self.random.uniform(0.5, 2.5))  # the length of the outage
        end()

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
