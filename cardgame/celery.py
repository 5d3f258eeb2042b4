"""The Celery app. Its settings are in settings.py."""

import os
from typing import Any

from celery import Celery, Task, signals
from django.db import close_old_connections

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "cardgame.settings")

app = Celery("cardgame")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()


@signals.task_postrun.connect
def release_connection(task: "Task[..., Any]", **signal: Any) -> None:
    """Give the task's database connection back to the pool, as Django does after a request."""
    if not task.request.is_eager:
        close_old_connections()
