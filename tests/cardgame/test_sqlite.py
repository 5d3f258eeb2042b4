import time
from concurrent.futures import ThreadPoolExecutor
from queue import Queue

import pytest
from django.db import connection, transaction

from accounts.models import User

pytestmark = pytest.mark.skipif(connection.vendor != "sqlite", reason="for the pass on SQLite")


@pytest.mark.django_db(transaction=True)
def test_a_write_that_waits_outside_a_transaction_does_not_stall_the_writer(ann):
    """The garbage collector can free any thread's cursor, in the thread that holds the write lock."""
    garbage = Queue()

    def write():
        connection.ensure_connection()
        garbage.put(connection.connection.execute("VALUES (1), (2), (3)"))
        try:
            return User.objects.filter(pk=ann.pk).update(first_name="Ann")
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as elsewhere:
        with transaction.atomic():
            written = elsewhere.submit(write)
            cursor = garbage.get()
            time.sleep(0.3)  # so that the other thread is waiting
            del cursor
        assert written.result() == 1
