"""Posts the deliveries that are due.

One task at a time does it for the whole site, with a thread for each request. So a receiver that hangs costs
a sleeping thread, and neither a worker process nor any other webhook's time.
"""

import asyncio
import logging
import time
from collections import Counter
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from datetime import timedelta

import httpx
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone
from standardwebhooks import Webhook as Signer

from collecting.webhooks.attempts import Result, record_attempt
from collecting.webhooks.models import Delivery, SenderLease, Webhook
from collecting.webhooks.queueing import bodies_of
from guards import outbound
from guards.exact_json import dumps

log = logging.getLogger(__name__)

TIMEOUT_SECONDS = 15
CLAIMED_FOR = timedelta(seconds=TIMEOUT_SECONDS + 10)  # then a delivery whose sender died is due again
SHIFT_SECONDS = 5  # in which one task starts requests; it then waits for them while the next task starts more
AT_ONCE = 16  # requests to one webhook that is working
CROWDED, MAX_THREADS = 128, 400  # past the first, each webhook gets one request at a time
ANSWER_BYTES = 1000

Flying = dict[Future[Result], Delivery]


def due_webhooks() -> QuerySet[Webhook]:
    now = timezone.now()
    due = Delivery.objects.filter(webhook=OuterRef("pk"), status=Delivery.Status.PENDING, due_at__lte=now)
    return Webhook.objects.filter(Exists(due), enabled=True, paused_until__lte=now, game__retired=False)


def sender_is_needed() -> bool:
    return due_webhooks().exists() and not SenderLease.objects.filter(until__gt=timezone.now()).exists()


def send_deliveries() -> None:
    """Post what is due for one shift, unless another task is doing so, and record each answer."""
    now = timezone.now()
    until = now + timedelta(seconds=SHIFT_SECONDS)
    SenderLease.objects.get_or_create(pk=1, defaults={"until": now})
    if not SenderLease.objects.filter(until__lte=now).update(until=until):
        return
    flying: Flying = {}
    with ThreadPoolExecutor(MAX_THREADS, thread_name_prefix="webhook") as threads:
        while True:
            if timezone.now() < until:
                _start_due(threads, flying)
            if not flying:
                break
            wait(flying, timeout=0.25, return_when=FIRST_COMPLETED)
            time.sleep(0.02)  # so that answers are recorded several to a transaction
            if done := [future for future in flying if future.done()]:
                with transaction.atomic():
                    for future in sorted(done, key=lambda future: flying[future].webhook_id):
                        record_attempt(flying.pop(future), future.result())
    SenderLease.objects.filter(until=until).update(until=now)


def _start_due(threads: ThreadPoolExecutor, flying: Flying) -> None:
    busy = Counter(delivery.webhook_id for delivery in flying.values())
    for webhook in due_webhooks().select_related("game"):
        gently = webhook.failures or webhook.preset == Webhook.Preset.DISCORD or len(flying) > CROWDED
        if (room := (1 if gently else AT_ONCE) - busy[webhook.pk]) <= 0 or len(flying) >= MAX_THREADS:
            continue
        deliveries = _claim(webhook, room)
        try:
            bodies = bodies_of(webhook, deliveries)
        except Exception:  # one game must not hold up the others
            log.exception("The deliveries of webhook %d could not be written.", webhook.pk)
            continue
        for delivery, body in zip(deliveries, bodies, strict=True):
            if body is None:
                delivery.delete()
            else:
                flying[threads.submit(_post, webhook, delivery, dumps(body).encode())] = delivery


def _claim(webhook: Webhook, most: int) -> list[Delivery]:
    """Take the webhook's next deliveries, and keep other tasks from them while they are on their way."""
    now = timezone.now()
    due = webhook.deliveries.filter(status=Delivery.Status.PENDING, due_at__lte=now).order_by("due_at", "pk")
    with transaction.atomic():
        ids = list(due.select_for_update(skip_locked=True).values_list("pk", flat=True)[:most])
        claimed = Delivery.objects.filter(pk__in=ids)
        claimed.update(due_at=now + CLAIMED_FOR)
    return list(claimed.select_related("event__wallet__user", "event__entry").order_by("pk"))


def _post(webhook: Webhook, delivery: Delivery, body: bytes) -> Result:
    now, message_id, url = timezone.now(), delivery.webhook_id_header, webhook.url
    signatures = [Signer(secret).sign(message_id, now, body) for secret in webhook.secrets]
    headers = {
        "Content-Type": "application/json",
        "webhook-id": message_id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": " ".join(signatures),
    }
    if webhook.preset == Webhook.Preset.DISCORD:  # or a message that was not saved gives no error
        url = str(httpx.URL(url).copy_set_param("wait", "true"))
    request = outbound.send(
        "POST",
        url,
        headers=headers,
        body=body,
        seconds=TIMEOUT_SECONDS,
        max_bytes=ANSWER_BYTES,
        truncate=True,
    )
    try:
        return asyncio.run(request)
    except outbound.FetchError as error:
        return error
