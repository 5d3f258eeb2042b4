from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.db import transaction

_inside_action = ContextVar("inside_action", default=False)


@contextmanager
def action() -> Iterator[None]:
    """Run the block as one transaction. An action inside another joins it, which spares a savepoint.

    To catch an inner action's refusal and carry on, wrap that one in `transaction.atomic()`.
    """
    joined = _inside_action.get()
    with transaction.atomic(savepoint=not joined):
        token = _inside_action.set(True)
        try:
            yield
        finally:
            _inside_action.reset(token)


def inside_action() -> bool:
    """Say whether an action is running, which would keep any lock taken now until it ends."""
    return _inside_action.get()
