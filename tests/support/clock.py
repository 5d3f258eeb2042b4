from contextlib import contextmanager
from datetime import datetime
from unittest import mock


@contextmanager
def at(moment):
    """Makes it this moment for Django, given in ISO form."""
    with mock.patch("django.utils.timezone.now", return_value=datetime.fromisoformat(moment)):
        yield
