"""Chromium, pointed at the real server."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.conf import settings
from django.test import Client
from playwright.sync_api import expect, sync_playwright

from tests.support.chromium import OFFLINE, find_chromium

PHONE, DESKTOP = 390, 1280
BOTH_WIDTHS = pytest.mark.parametrize("width", [PHONE, pytest.param(DESKTOP, marks=pytest.mark.slow)])
PATIENCE = 30_000  # milliseconds


def assert_fits(page):
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def assert_accessible(page):
    results = Axe().run(page, options={"resultTypes": ["violations"], "preload": False})
    assert not results.violations_count, results.generate_report()


@pytest.fixture(scope="session")
def browser():
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=find_chromium(), args=OFFLINE)
        yield chromium
        chromium.close()


@pytest.fixture
def new_page(browser):
    """new_page(base_url, width=1280, **context options): a separate browser. A console error fails the test.

    A test that provokes one on purpose removes it from `page.errors`.
    """
    pages = []

    def make(base_url, width=DESKTOP, **options):
        viewport = {"width": width, "height": 844 if width == PHONE else 800}
        context = browser.new_context(
            base_url=base_url, viewport=viewport, has_touch=width == PHONE, **options
        )
        context.set_default_timeout(PATIENCE)
        page = context.new_page()
        page.errors = []
        page.on("console", lambda message: message.type == "error" and page.errors.append(message.text))
        page.on("pageerror", lambda error: page.errors.append(error.stack or str(error)))
        pages.append(page)
        return page

    yield make
    errors = [error for page in pages for error in page.errors]
    for page in pages:
        page.context.close()
    assert not errors


@pytest.fixture
def visit(site, new_page):
    """visit(user or None, path, width=1280, **context options): a browser on the shared site, signed in."""

    def make(user, path, width=DESKTOP, **options):
        page = new_page(site.url, width, **options)
        if user:
            client = Client()
            client.force_login(user)
            name = settings.SESSION_COOKIE_NAME
            page.context.add_cookies([{"name": name, "value": client.cookies[name].value, "url": site.url}])
        page.goto(path)
        return page

    return make
