"""Every form that links lead to acts once and says "signed out". A new page is found by itself."""

import re
from collections import deque
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import parse_qs, urldefrag, urljoin, urlsplit

import pytest
from django.conf import settings
from django.db import connection, transaction
from django.test import Client
from django.urls import resolve
from playwright.sync_api import expect

from accounts.models import Token
from collecting.editing.server_keys import issue_server_key
from tabletop.hosting import open_table
from tests.support.economy import economy, play
from tests.support.neighbours.markup import Page
from tests.support.neighbours.walking import WRITES
from tests.support.neighbours.world import rows

SIGN_OUT = "/accounts/logout/"
NOT_PAGES = ("/api/", "/static/", "/media/", "/art/", "/events/")
# Sends the form three times, as impatience does on a slow link, and counts the sends that the page let go.
PRESS_THREE_TIMES = """(form) => {
  form.noValidate = true;
  const button = [...form.elements].findLast((each) => each.type === "submit" && !each.disabled);
  let sends = 0;
  addEventListener("submit", (event) => (sends += !event.defaultPrevented));
  const { fetch } = window;
  window.fetch = (url, options) => ((sends += options?.method === "POST"), fetch(url, options));
  const knew = document.getElementById("signed-out") !== null;
  for (const _ of "123") if (!document.querySelector("dialog:modal")) form.requestSubmit(button);
  return { sends, knew };
}"""


@dataclass
class Form:
    page: str
    place: int  # among the page's forms that post
    action: str
    calls: list


def find_forms(client):
    """Follow links from the front page, to one page of each route, and list each different form once."""
    waiting, routes, forms = deque(["/"]), set(), {}
    while waiting:
        path = waiting.popleft()
        if (route := resolve(urlsplit(path).path).route) in routes:
            continue
        routes.add(route)
        response = client.get(path)
        if response.status_code == 302:
            waiting.append(urljoin(path, response.url))
        if response.status_code != 200 or "text/html" not in response["Content-Type"]:
            continue
        links = [urldefrag(link).url for link in re.findall(r'<a [^>]*href="(/[^"?]*)', response.text)]
        waiting += [link for link in links if not link.startswith(NOT_PAGES)]
        page = Page(path, response.text)
        for place, form in enumerate(list(page.forms)):
            action, page.forms = urljoin(path, form["action"]), [form]
            key = resolve(urlsplit(action).path).route, route if form["action"] == "" else ""
            forms.setdefault(key, Form(path, place, action, list(page.calls())))
    return [form for form in forms.values() if form.action != SIGN_OUT]


@pytest.fixture
def signed_in(make_game, creator):
    """A browser-like client of a creator who has also played, so that most pages have all their forms."""
    game = economy(make_game)
    play(game, creator)
    open_table(game, creator, "Friday")
    Token.issue(user=creator, name="bot")
    issue_server_key(game, creator, "server")
    client = Client(headers={"Accept": "text/html"})
    client.force_login(creator)
    return client


@pytest.fixture
def forms(signed_in):
    found = find_forms(signed_in)
    actions = " ".join(form.action for form in found)
    assert all(part in actions for part in ("/buy/", "/tokens/", "/revoke/", "/tables/", "/admin/", "/play/"))
    return found


def send(client, form, call):
    """Post the form as a browser without scripts does. Return the answer and the tables that it changed."""
    written, before = set(), rows()

    def watch(execute, statement, *rest):
        written.update(WRITES.findall(statement))
        return execute(statement, *rest)

    body = call.body | {"csrfmiddlewaretoken": "of one page"}
    with connection.execute_wrapper(watch):
        response = client.post(call.path, body, headers={"Referer": f"http://testserver{form.page}"})
    written -= {"guards_storedanswer", "django_session"}
    # A page that asks before deleting tries the change and takes it back.
    was = {key: row for key, row in before.items() if key[0]._meta.db_table in written}
    return response, written if rows(written) != was else set()


def test_the_server_acts_once_on_every_form_and_not_at_all_when_signed_out(signed_in, forms):
    acted = []
    for form in forms:
        for call in form.calls:
            with transaction.atomic():
                visitor = Client(headers={"Accept": "text/html"})
                refused, written = send(visitor, form, call)
                if visitor.get(form.page).status_code != 200:
                    assert not written, call
                    assert parse_qs(urlsplit(refused.url).query) == {"next": [form.page]}, call
                signed_in.cookies.pop("messages", None)
                if send(signed_in, form, call)[1]:
                    acted.append(call)
                    second, written = send(signed_in, form, call)
                    assert (second.status_code, written) == (302, set()), call
                transaction.set_rollback(True)
    assert len(acted) >= 10


@pytest.mark.slow
@pytest.mark.timeout(900)
def test_the_browser_sends_every_form_once_and_says_signed_out(site, visit, creator, forms):
    page = visit(creator, "/")
    session = page.context.cookies()
    page.on("dialog", lambda dialog: dialog.accept())
    for form in forms:
        page.context.add_cookies(session)
        page.goto(form.page)
        page.context.clear_cookies(name=settings.SESSION_COOKIE_NAME)
        pressed = page.locator("form[method=post]").nth(form.place).evaluate(PRESS_THREE_TIMES)
        # An editor's own requests may have told it already, and then it keeps what was typed.
        assert pressed["sends"] == 1 or (pressed["knew"] and not pressed["sends"]), form.action
        expect(page.get_by_text("You are signed out").first, form.action).to_be_visible()
        way_back = page.url if "/login/" in page.url else page.locator("#signed-out a").get_attribute("href")
        assert parse_qs(urlsplit(way_back).query) == {"next": [form.page]}
    page.errors[:] = [error for error in page.errors if "status of 401" not in error]


def test_no_template_shows_a_time_of_day_in_the_servers_zone():
    templates = Path(settings.TEMPLATES[0]["DIRS"][0]).rglob("*.html")
    with_hours = re.compile(r"""\|date:["'](?:DATETIME_FORMAT|[^"']*[HG]:i)""")
    assert not [each.name for each in templates if with_hours.search(each.read_text())], "use |moment"
