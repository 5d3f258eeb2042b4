"""Does a keyed request once, however often it is sent."""

import hashlib
import re
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from datetime import timedelta

from django.db import OperationalError
from django.utils import timezone
from django.utils.translation import gettext as _

from guards import sql
from guards.exact_json import dumps, encode, loads
from guards.models import StoredAnswer
from guards.problems import as_refusal, problem
from guards.refusals import IdempotencyMismatch, Invalid, RequestInProgress
from guards.transactions import action
from guards.working_copies import in_working_copy

KEPT_FOR = timedelta(hours=48)
MAX_KEY_LENGTH = 255


@dataclass(frozen=True)
class Answer:
    status: int
    body: object
    replayed: bool = False


def once(
    caller: str,
    key: str,
    request: object,
    act: Callable[[], Answer],
    around: Callable[[], AbstractContextManager[None]] = nullcontext,
) -> Answer:
    """Run `act`, or replay what it answered the first time. A refusal is raised the first time only.

    The key is claimed before acting, because work that is rolled back leaves traces, such as gaps in ids.
    The claim and the answer are in the action's own transaction, so a crash leaves all or nothing.
    `around` begins that transaction, for an action that needs one of its own kind.
    """
    key = _unquoted(key)
    if not 0 < len(key) <= MAX_KEY_LENGTH:
        raise Invalid(_("An idempotency key has 1 to %d characters.") % MAX_KEY_LENGTH, "Idempotency-Key")
    slot, digest = _hash([caller, key]), _hash(request)
    try:
        with around():
            return _act_once(slot, digest, act)
    except Exception as error:
        refusal = as_refusal(error)
        if refusal is None or refusal.status in (429, 503) or isinstance(error, RequestInProgress):
            raise  # worth retrying, so the key stays free
        # All was rolled back, with the claim. If a twin has taken the key since, its answer is the first.
        answer = _act_once(slot, digest, lambda: Answer(refusal.status, problem(refusal)))
        if answer.replayed:
            return answer
        raise


@action()
def _act_once(slot: str, digest: str, act: Callable[[], Answer]) -> Answer:
    # A working copy claims the key in an empty table, and meets the real one only when it lands.
    if (in_working_copy() and StoredAnswer.objects.filter(pk=slot).exists()) or not _claim(slot, digest):
        return _replay(slot, digest)
    answer = act()
    StoredAnswer.objects.filter(pk=slot).update(status=answer.status, body=encode(answer.body).decode())
    return answer


def _unquoted(key: str) -> str:
    """Return the key itself, which the header's standard sends as a quoted string and many clients bare."""
    quoted = re.fullmatch(r'"(.*)"', key)
    return re.sub(r'\\(["\\])', r"\1", quoted[1]) if quoted else key


def _replay(slot: str, digest: str) -> Answer:
    first = StoredAnswer.objects.get(pk=slot)
    if first.request_digest != digest:
        raise IdempotencyMismatch
    return Answer(first.status, loads(first.body), replayed=True)


def _hash(value: object) -> str:
    return hashlib.sha256(dumps(value, sort_keys=True).encode(errors="surrogatepass")).hexdigest()


def _claim(slot: str, digest: str) -> bool:
    """Take the key if it is free, waiting for any request that holds it to end."""
    try:
        return bool(
            sql.insert(
                "guards_storedanswer",
                "id, request_digest, status, body, created_at",
                [(slot, digest, 0, "", sql.now())],
                "ON CONFLICT (id) DO NOTHING RETURNING id",
            )
        )
    except OperationalError as error:
        if getattr(error.__cause__, "sqlstate", "") == "55P03":  # timed out waiting for the first to commit
            raise RequestInProgress from error
        raise


def forget_old_answers() -> None:
    expired = StoredAnswer.objects.filter(created_at__lt=timezone.now() - KEPT_FOR)
    # In slices, so that SQLite's one write lock is never held for long.
    while StoredAnswer.objects.filter(pk__in=expired.values("pk")[:5000]).delete()[0]:
        pass
