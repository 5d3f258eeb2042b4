"""The task that pays one match. It is apart from `matches.tasks`, whose sweeps end matches."""

from celery import shared_task

from matches.rewards import pay_match


@shared_task(name="matches.tasks.pay_rewards")  # the name that queued messages carry
def pay_rewards(match_id: int) -> None:
    pay_match(match_id)
