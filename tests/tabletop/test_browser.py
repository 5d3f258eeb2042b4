import re
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

import httpx
import pytest
from django.conf import settings
from django.db.models import F
from playwright.sync_api import expect

from tabletop.models import Piece
from tests.support.browsers import PHONE, assert_accessible
from tests.support.database import site_environment
from tests.support.services import wait_until
from tests.support.site import Site
from tests.support.tables import AtTable, following, next_frame

STILL = {"reduced_motion": "reduce"}


def cards_on(page):
    expect(page.locator(".piece--card:visible")).to_have_count(5)
    return page.locator(".piece--card .card").evaluate_all("cards => cards.map(card => card.dataset.code)")


def sit_down(page, name):
    page.get_by_label("Your name").fill(name)
    page.get_by_role("button", name="Sit down").click()
    expect(page.locator("#seats")).to_contain_text(name)
    return page


def middle(locator):
    box = locator.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def test_host_guest_and_late_joiner_see_identical_cards(visit, ann, game):
    host = visit(ann, "/games/ember/tables/")
    assert_accessible(host)
    host.get_by_role("button", name="Open a table").click()
    host.get_by_role("button", name="Invite and manage").click()
    expect(host.locator("#table-link")).to_have_value(re.compile("invite="))
    link = host.input_value("#table-link")
    host.get_by_role("button", name="Done").click()
    guest = visit(None, link, PHONE, **STILL)
    assert_accessible(guest)
    sit_down(guest, "<b>Mira</b>")
    expect(host.locator(".seats .seat:not(.is-away) .seat__name")).to_have_text(["ann", "<b>Mira</b>"])

    host.get_by_role("button", name="Standard Pack").click()
    pack = host.locator(".piece--pack")
    pack.click(button="right")
    host.get_by_role("menuitem", name="Pack Odds").hover()
    expect(host.locator("#pack-odds")).to_have_text("5 cardsCommon80%Rare20%")
    assert_accessible(host)
    host.keyboard.press("Escape")
    for page in (host, guest):
        page.evaluate(
            "window.shown = []; addEventListener('animationstart', e => shown.push(e.animationName))"
        )
    pack.dblclick()

    expect(guest.locator(".is-glowing")).to_have_count(5)
    dealt = cards_on(host)
    Piece.objects.update(dealt_at=F("dealt_at") - timedelta(seconds=12))
    late = sit_down(visit(None, link, **STILL), "Tom")
    assert dealt == cards_on(guest) == cards_on(late)
    assert "piece-deal" in host.evaluate("shown")
    assert guest.evaluate("shown") == []
    assert late.locator(".is-glowing").count() == 0
    late.locator(".piece--pack.is-opened").click(button="right")
    expect(late.get_by_role("menuitem", name="Already Opened")).to_be_disabled()
    assert_accessible(guest)

    late.close()
    expect(host.locator(".seats .is-away .seat__name")).to_have_text(["Tom"])
    host.get_by_role("button", name="Invite and manage").click()
    host.get_by_role("button", name="Remove <b>Mira</b>").click()
    expect(guest.get_by_text("The host has removed you")).to_be_visible()


def test_mouse_keyboard_and_touch_all_work_the_table(visit, ann, game):
    table = AtTable.hosted_by(ann, game)
    table.put_down()
    page = visit(ann, table.page, PHONE, **STILL)
    pack, touch = page.locator(".piece--pack"), page.context.new_cdp_session(page)

    def finger(step, *points):
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{step}", "touchPoints": list(points)})

    def stored(field, index=0):
        return table.get().json()["pieces"][index][field]

    at, y = middle(pack), stored("y")
    finger("Start", at)
    finger("Move", {**at, "y": at["y"] + 40})
    finger("End")
    wait_until(lambda: stored("y") > y + 40)
    finger("Start", middle(pack))
    expect(page.get_by_role("menu")).to_be_visible()
    finger("End")
    page.get_by_role("menuitem", name="Open Pack").tap()
    cards_on(page)

    card, y = page.locator(".piece--card").first, stored("y", 1)
    at = middle(card)
    page.mouse.move(**at)
    page.mouse.down()
    page.mouse.move(at["x"], at["y"] + 100, steps=3)
    page.mouse.up()
    wait_until(lambda: stored("y", 1) > y + 150)

    x = stored("x", 1)
    card.press("Shift+ArrowRight")
    wait_until(lambda: stored("x", 1) == x + 100)
    card.press("i")
    expect(page.get_by_role("dialog")).to_contain_text(stored("name", 1))
    page.keyboard.press("Escape")
    card.press("Enter")
    page.keyboard.press("Enter")
    expect(card).to_have_accessible_name("Face-down card")
    card.press("Delete")
    expect(page.locator(".piece--card")).to_have_count(4)

    now = time.time()
    for seconds in (0, 0.1):  # a double tap, by the events' own clock
        for step, points in (("touchStart", [middle(pack)]), ("touchEnd", [])):
            touch.send(
                "Input.dispatchTouchEvent", {"type": step, "touchPoints": points, "timestamp": now + seconds}
            )
    expect(page.locator("#toasts")).to_have_text("That pack has already been opened.")
    page.errors[:] = [error for error in page.errors if "409" not in error]


def test_a_hidden_tab_closes_its_stream_and_catches_up(visit, ann, game):
    table = AtTable.hosted_by(ann, game)
    page = visit(ann, table.page, **STILL)
    hide = """hidden => {
        Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    wait_until(lambda: table.get().json()["present"])
    page.evaluate(hide, True)
    wait_until(lambda: not table.get().json()["present"])
    dealt = table.open(table.put_down()).json()["cards"]
    page.evaluate(hide, False)
    assert cards_on(page) == [card["code"] for card in dealt]


@pytest.fixture(scope="module")
def second_node(django_db_setup):
    with Site(settings.DATA_DIR, site_environment(), only=["web"]) as node:
        yield node


@pytest.mark.both_databases
def test_twenty_opens_across_two_processes_give_one_result(site, second_node, ann, game):
    table = AtTable.hosted_by(ann, game)
    pack, token, start = table.put_down(), table.client.secret, Barrier(20)

    def open_through(node):
        start.wait()
        return client.post(f"{node.url}{table.url}packs/{pack}/open/").json()

    with (
        httpx.Client(headers={"Authorization": f"Bearer {token}"}, timeout=90) as client,
        following(site.url + table.events, token) as one,
        following(second_node.url + table.events, token) as other,
        ThreadPoolExecutor(20) as pool,
    ):
        answers = list(pool.map(open_through, [site, second_node] * 10))
        assert Counter(answer.get("code") for answer in answers) == {None: 1, "already_opened": 19}
        [dealt] = [[card["code"] for card in answer["cards"]] for answer in answers if "cards" in answer]
        table.delete()
        for stream in (one, other):
            assert [piece["code"] for piece in next_frame(stream, "opened").data["pieces"]] == dealt
            assert [frame.kind for frame in stream if frame.kind != "presence"] == ["end"]


def test_a_client_cut_off_by_a_restart_catches_up_without_a_reload(site, second_node, new_page, ann, game):
    table = AtTable.hosted_by(ann, game)
    pack = table.put_down()
    page = new_page(second_node.url, **STILL)
    page.goto(table.state["link"])
    sit_down(page, "Mira").evaluate("window.sameLoad = true")
    second_node.kill()
    expect(page.get_by_text("Reconnecting")).to_be_visible()
    dealt = table.open(pack).json()["cards"]
    second_node.start()
    assert cards_on(page) == [card["code"] for card in dealt]
    expect(page.get_by_text("Reconnecting")).to_be_hidden()
    expect(page.locator("#table-news")).to_contain_text("ann opened")  # an event, not a new snapshot
    assert page.evaluate("window.sameLoad")
    page.errors[:] = [error for error in page.errors if "net::ERR_" not in error]
