"""Does a keyed request once, however often it is sent."""

import hashlib
from collections.abc import Callable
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

KEPT_FOR = timedelta(hours=48)
MAX_KEY_LENGTH = 255


@dataclass(frozen=True)
class Answer:
    status: int
    body: object
    replayed: bool = False


class _AnsweredBefore(Exception):
    pass


def once(caller: str, key: str, request: object, act: Callable[[], Answer]) -> Answer:
    """Runs `act`, or replays what it answered the first time. A refusal is raised the first time only.

    The answer is stored in the action's own transaction, so a crash leaves both or neither. A repeat does the
    work again, finds the key taken, and is rolled back: that costs the usual request one statement, not two.
    """
    if not 0 < len(key) <= MAX_KEY_LENGTH:
        raise Invalid(_("An idempotency key has 1 to %d characters.") % MAX_KEY_LENGTH, "Idempotency-Key")
    slot, digest = _hash([caller, key]), _hash(request)
    try:
        with action():
            answer = act()
            if not _store(slot, digest, answer):
                raise _AnsweredBefore
        return answer
    except _AnsweredBefore:
        pass
    except Exception as error:
        refusal = as_refusal(error)
        if refusal is None or refusal.status in (429, 503) or isinstance(error, RequestInProgress):
            raise  # worth retrying, so the key stays free
        if _store(slot, digest, Answer(refusal.status, problem(refusal))):
            raise
    first = StoredAnswer.objects.get(pk=slot)
    if first.request_digest != digest:
        raise IdempotencyMismatch
    return Answer(first.status, loads(first.body), replayed=True)


def _hash(value: object) -> str:
    return hashlib.sha256(dumps(value, sort_keys=True).encode(errors="surrogatepass")).hexdigest()


def _store(slot: str, digest: str, answer: Answer) -> bool:
    try:
        return bool(
            sql.insert(
                "guards_storedanswer",
                "id, request_digest, status, body, created_at",
                [(slot, digest, answer.status, encode(answer.body).decode(), sql.now())],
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
