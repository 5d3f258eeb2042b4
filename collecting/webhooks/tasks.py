from collecting.webhooks.sending import send_deliveries, sender_is_needed
from guards.background import enqueue, long_task


@long_task
def send_webhooks() -> None:
    send_deliveries()


def send_due_webhooks() -> None:
    """Queue a sender if anything is due and none is at work. The relay calls this every second."""
    if sender_is_needed():
        enqueue(send_webhooks)
