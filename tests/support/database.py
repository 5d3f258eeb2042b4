"""Fixtures for tests that commit: races, and a real server on the test database."""

import os
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest
from django.conf import settings
from django.db import OperationalError, connection, transaction
from django.db.backends.base.operations import BaseDatabaseOperations

from tests.support.site import Site


@contextmanager
def without_triggers():
    """Lets a test write what the ledger's rules forbid."""
    with transaction.atomic(), connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SET LOCAL session_replication_role = replica")
            yield
            cursor.execute("SET LOCAL session_replication_role = DEFAULT")
            return
        triggers = cursor.execute("SELECT name, sql FROM sqlite_master WHERE type = 'trigger'").fetchall()
        for name, _sql in triggers:
            cursor.execute(f"DROP TRIGGER {name}")
        yield
        for _name, sql in triggers:
            cursor.execute(sql)


@pytest.fixture(scope="session", autouse=True)
def _flush_past_the_ledger():
    flush = BaseDatabaseOperations.execute_sql_flush

    def flush_everything(operations, statements):
        # Ids go on rising, so a task queued by one test cannot touch a row of the next.
        statements = [statement for statement in statements if "sqlite_sequence" not in statement]
        for last_try in (False, False, True):
            try:
                with without_triggers():
                    return flush(operations, statements)
            except OperationalError:  # TRUNCATE can deadlock with the shared site's sweeps
                if last_try:
                    raise
        return None

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(BaseDatabaseOperations, "execute_sql_flush", flush_everything)
        yield


@pytest.fixture
def race(transactional_db):
    """race(calls): makes the calls at the same moment, each on its own connection. Returns their results."""

    def run(calls):
        start = threading.Barrier(len(calls))

        def runner(call):
            try:
                start.wait()
                return call()
            finally:
                connection.close()

        with ThreadPoolExecutor(len(calls)) as pool:
            return list(pool.map(runner, calls))

    return run


def site_environment():
    """What a real server needs to share this process's test database, uploads and broker."""
    name = connection.settings_dict["NAME"]
    if connection.vendor == "sqlite":
        database = f"sqlite:///{name}"
    else:
        database = urlsplit(os.environ["DATABASE_URL"])._replace(path=name).geturl()
    return {"DATABASE_URL": database, "REDIS_URL": settings.REDIS_URL, "CARDGAME_RATE_LIMITS": "off"}


@pytest.fixture(scope="session")
def _running_site(django_db_setup):
    with Site(settings.DATA_DIR, site_environment()) as site:
        yield site


@pytest.fixture
def site(_running_site, transactional_db):
    """The real `serve`, worker and schedule included, on the test database. Shared: do not stop it."""
    return _running_site
