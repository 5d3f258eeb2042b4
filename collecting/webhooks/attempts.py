"""Records how an attempt went, and decides when to try again or to stop."""

import random
from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.http import parse_http_date_safe
from django.utils.translation import gettext as _

from collecting.webhooks.models import Delivery, Webhook
from guards.outbound import Answer, FetchError

Result = Answer | FetchError

MINUTE, HOUR = 60, 3600
RETRY_SECONDS = [
    5,
    30,
    5 * MINUTE,
    30 * MINUTE,
    2 * HOUR,
    5 * HOUR,
    10 * HOUR,
    14 * HOUR,
    20 * HOUR,
    24 * HOUR,
]
LONGEST_PAUSE_SECONDS = 24 * HOUR  # whatever Retry-After says
SLOWED_AFTER = 10  # failures in a row, after which a webhook gets one attempt a second
SWITCHED_OFF_AFTER = timedelta(days=3)


def record_attempt(delivery: Delivery, result: Result) -> None:
    """Store the answer on the delivery and its webhook. Call it in a transaction."""
    if not (webhook := Webhook.objects.select_for_update(no_key=True).filter(pk=delivery.webhook_id).first()):
        return
    now, answer = timezone.now(), result if isinstance(result, Answer) else None
    text = answer.body.decode(errors="replace") if answer else str(result)
    if answer and answer.ok:
        status, due_at = Delivery.Status.DELIVERED, now
        if webhook.failures:
            Webhook.objects.filter(pk=webhook.pk).update(failures=0, failing_since=None)
    else:
        _count_failure(webhook, answer, now)
        waits = RETRY_SECONDS[delivery.attempts :] if delivery.event_id and webhook.enabled else []
        status = Delivery.Status.PENDING if waits else Delivery.Status.FAILED
        due_at = now + timedelta(seconds=waits[0] * random.uniform(0.8, 1.2) if waits else 0)
    Delivery.objects.filter(pk=delivery.pk).update(
        status=status,
        due_at=due_at,
        attempts=delivery.attempts + 1,
        attempted_at=now,
        response_status=answer.status if answer else None,
        response=text.replace("\0", ""),
    )


def switch_off(webhook: Webhook, because: str = "") -> None:
    """Stop the webhook, and give up what it had yet to get. Those deliveries can be sent again later."""
    webhook.enabled, webhook.disabled_because = False, because
    webhook.save(update_fields=["enabled", "disabled_because"])
    webhook.deliveries.filter(status=Delivery.Status.PENDING).update(status=Delivery.Status.FAILED)


def _count_failure(webhook: Webhook, answer: Answer | None, now: datetime) -> None:
    webhook.failures += 1
    webhook.failing_since = since = webhook.failing_since or now
    pause = max(_retry_after(answer, now), 1 if webhook.failures >= SLOWED_AFTER else 0)
    webhook.paused_until = max(webhook.paused_until, now + timedelta(seconds=pause))
    webhook.save(update_fields=["failures", "failing_since", "paused_until"])
    gone = (401, 404, 410) if webhook.preset == Webhook.Preset.DISCORD else (410,)
    if answer and answer.status in gone:
        switch_off(webhook, _("The receiver answered %d, which says that it is gone.") % answer.status)
    elif now - since > SWITCHED_OFF_AFTER and webhook.failures >= SLOWED_AFTER:
        switch_off(webhook, _("Every attempt failed for %d days.") % SWITCHED_OFF_AFTER.days)


def _retry_after(answer: Answer | None, now: datetime) -> float:
    """Return the seconds that the receiver asks us to wait. Discord sends this header too."""
    asked = answer.headers.get("Retry-After", "") if answer else ""
    try:
        seconds = float(asked)
    except ValueError:
        seconds = (parse_http_date_safe(asked) or 0) - now.timestamp()
    return min(seconds, LONGEST_PAUSE_SECONDS) if seconds > 0 else 0
