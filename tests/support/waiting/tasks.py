"""A long task and a quick one, which leave files in the data folder for a test to find."""

import time

from celery import shared_task
from django.conf import settings
from django.db import connection

from guards.background import long_task


@long_task
def wait(number):
    (settings.DATA_DIR / f"waiting-{number}").touch()
    while not (settings.DATA_DIR / "go-on").exists():
        time.sleep(0.05)


@shared_task
def ask(number):
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_backend_pid()" if connection.vendor == "postgresql" else "SELECT 1")
        (settings.DATA_DIR / f"asked-{number}-{cursor.fetchone()[0]}").touch()
