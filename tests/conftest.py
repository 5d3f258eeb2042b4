import gc
import os
from pathlib import Path

import pytest
from django.db import connection

from tests.support.chromium import find_chromium
from tests.support.services import Postgres, Redis

pytest_plugins = ["tests.support.browsers", "tests.support.database", "tests.support.games"]

SHARED_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
NEEDS = {
    "browser": (find_chromium, "Chromium is not on PATH"),
    "postgres": (lambda: Postgres.available() and Redis.available(), "PostgreSQL or Redis is not installed"),
    "shared_data": (SHARED_DATA.is_dir, "the real card lists are not in ../shared/data"),
}


# With the whole suite loaded, the default makes the collector walk a large heap far too often.
gc.set_threshold(50_000, 20, 100)


def pytest_addoption(parser):
    parser.addoption(
        "--quick", action="store_true", help="leave out the slow tests, and run most on SQLite only"
    )
    parser.addoption(
        "--database-tests-only", action="store_true", help="those worth running on a second database"
    )


def depends_on_the_database(item):
    markers = {marker.name for marker in item.iter_markers()}
    if "both_databases" in markers:
        return True
    uses_it = "django_db" in markers or {"db", "transactional_db"} & set(item.fixturenames)
    return uses_it and not markers & {"browser", "postgres"}


def is_quick(item, *, second_pass):
    markers = {marker.name for marker in item.iter_markers()}
    if "slow" in markers:
        return False
    if second_pass:
        return bool(markers & {"both_databases", "second_database"})
    return "second_database" not in markers


@pytest.fixture
def shared_data():
    return SHARED_DATA


@pytest.hookimpl(tryfirst=True, specname="pytest_collection_modifyitems")
def pytest_mark_by_fixture(items):
    for item in items:
        for fixture, marker in (
            ("browser", "browser"),
            ("shared_data", "shared_data"),
            ("race", "both_databases"),
        ):
            if fixture in item.fixturenames:
                item.add_marker(marker)


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    second_pass, quick = config.getoption("database_tests_only"), config.getoption("quick")

    def is_wanted(item):
        if second_pass and not depends_on_the_database(item):
            return False
        return not quick or is_quick(item, second_pass=second_pass)

    config.hook.pytest_deselected(items=[item for item in items if not is_wanted(item)])
    items[:] = filter(is_wanted, items)
    items.sort(key=lambda item: not item.get_closest_marker("second_database"))  # the longest begin first
    # Once started, the shared site's worker acts on the test database, so the tests that use it come last.
    items.sort(key=lambda item: ("site" in item.fixturenames, "browser" in item.fixturenames))


def pytest_runtest_setup(item):
    for marker, (present, reason) in NEEDS.items():
        if item.get_closest_marker(marker) and not present():
            strict = os.environ.get("CI") == "true" and marker != "shared_data"
            (pytest.fail if strict else pytest.skip)(reason)


def pytest_report_header():
    return f"database: {connection.vendor}"
