from celery import shared_task
from django.core.management import call_command

from guards.background import schedule
from guards.idempotency import forget_old_answers


@shared_task
def sweep_expired() -> None:
    forget_old_answers()
    call_command("clearsessions")


schedule(sweep_expired, 600)
