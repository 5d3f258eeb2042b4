from celery import shared_task

from guards.background import schedule
from tabletop.hosting import expire_idle_tables


@shared_task
def sweep_tables() -> None:
    expire_idle_tables()


schedule(sweep_tables, 300)
