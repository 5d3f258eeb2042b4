"""The threads that answer requests. `run_in_executor` does the same at several times the cost."""

import asyncio
import threading
from collections.abc import Callable
from queue import SimpleQueue
from typing import Any, TypeVar

Result = TypeVar("Result")
Job = tuple[asyncio.Future[Any], Callable[..., Any], tuple[Any, ...]]


class Crew:
    def __init__(self, size: int) -> None:
        self.jobs: SimpleQueue[Job | None] = SimpleQueue()
        self.threads = [
            threading.Thread(target=self.take_jobs, name=f"request_{number}", daemon=True)
            for number in range(size)
        ]
        for thread in self.threads:
            thread.start()

    def run(self, work: Callable[..., Result], *args: Any) -> asyncio.Future[Result]:
        future = asyncio.get_running_loop().create_future()
        self.jobs.put((future, work, args))
        return future

    def take_jobs(self) -> None:
        while job := self.jobs.get():
            _do(*job)
            del job  # or an idle thread would keep its last request in memory

    def finish(self) -> None:
        """Returns once every job is done."""
        for _ in self.threads:
            self.jobs.put(None)
        for thread in self.threads:
            thread.join()


def _do(future: asyncio.Future[Any], work: Callable[..., Any], args: tuple[Any, ...]) -> None:
    if future.cancelled():
        return
    try:
        outcome = future.set_result, work(*args)
    except BaseException as error:
        outcome = future.set_exception, error
    future.get_loop().call_soon_threadsafe(_settle, future, *outcome)


def _settle(future: asyncio.Future[Any], settle: Callable[[Any], None], outcome: Any) -> None:
    if not future.cancelled():
        settle(outcome)
