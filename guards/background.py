"""Hands work to the Celery worker without ever depending on the broker."""

import logging
import time
from collections.abc import Callable
from typing import Any

from celery import Task, current_app, shared_task
from django.conf import settings
from django.db import transaction

log = logging.getLogger(__name__)
REST_AFTER_FAILURE = 3  # seconds in which no request waits for a broker that has just failed
_broker_failed_at = float("-inf")


def long_task(function: Callable[..., Any]) -> "Task[..., Any]":
    """Declare a task that computes for seconds or waits on the network. Use it in place of `@shared_task`.

    Such tasks have a queue and processes of their own, so they never make a reward wait.
    """
    # Celery makes any option an attribute of the task, but its stubs know only its own.
    return shared_task(is_long=True)(function)  # type: ignore[call-overload,no-any-return]


def route(*call: Any, task: object = None, **options: Any) -> dict[str, str] | None:
    """Send a long task to the long queue. This is Celery's router."""
    return {"queue": settings.LONG_QUEUE} if getattr(task, "is_long", False) else None


def enqueue(task: "Task[..., Any]", *args: object) -> None:
    """Queue the task once the transaction commits. It may be lost, so a sweep must find the same work."""

    def publish() -> None:
        global _broker_failed_at
        if time.monotonic() - _broker_failed_at < REST_AFTER_FAILURE:
            return
        try:
            task.apply_async(args)
        except Exception as error:  # each transport has errors of its own, and the commit has happened
            _broker_failed_at = time.monotonic()
            log.warning("The broker did not take %s; the sweep will: %s", task.name, error)

    transaction.on_commit(publish)


def schedule(task: "Task[..., Any]", seconds: float) -> None:
    """Run the task this often. Call it in the app's tasks.py."""
    # A run that waited out its own period is dropped, so an outage leaves no backlog.
    current_app.add_periodic_task(seconds, task.s(), name=task.name, expires=max(seconds, 30))


hint = enqueue  # its released name
