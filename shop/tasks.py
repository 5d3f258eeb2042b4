"""Shows Celery the tasks of each feature in this app."""

from guards.background import schedule
from shop.quests.paying import pay_overdue_quests
from shop.trading import tasks as trading_tasks  # noqa: F401

schedule(pay_overdue_quests, 10)
