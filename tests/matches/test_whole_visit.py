"""Two friends go through shop, duel and table on PostgreSQL and Redis, each on their own web process."""

import re
from contextlib import ExitStack

import httpx
import psycopg
import pytest
from playwright.sync_api import expect

from tests.matches.test_browser import PLAY, STILL, button, drag_a_card, expect_turn, roomiest
from tests.support.games import cards, game_file
from tests.support.services import Postgres, Redis
from tests.support.site import Site
from tests.tabletop.test_browser import cards_on

pytestmark = pytest.mark.postgres
AGE_THE_DUEL = """
    UPDATE matches_duel SET turn_started_at = turn_started_at - interval '90 s';
    UPDATE matches_seat SET seen_at = seen_at - interval '90 s';
    UPDATE matches_uptime SET since = since - interval '90 s', until = until - interval '90 s'"""


@pytest.fixture
def nodes(tmp_path):
    with ExitStack() as stack:
        postgres, redis = stack.enter_context(Postgres()), stack.enter_context(Redis())
        env = {"DATABASE_URL": postgres.create_database("visit"), "REDIS_URL": redis.url}
        one = stack.enter_context(Site(tmp_path, env))
        yield one, stack.enter_context(Site(tmp_path, env, only=["web"]))


def sign_up(page, name):
    page.goto("/accounts/signup/?next=/games/ember/packs/")
    for field, text in {"username": name, "password1": "horse-battery", "password2": "horse-battery"}.items():
        page.locator(f"[name={field}]").fill(text)
    page.keyboard.press("Enter")
    return page


@pytest.mark.timeout(600)
@pytest.mark.slow
def test_shop_duel_and_table_across_two_processes_and_an_outage(nodes, new_page):
    one, other = nodes
    cheap = [card | {"cost": 1, "power": 2} for card in cards()]
    httpx.post(
        f"{one.url}/api/v1/game-files/",
        content=game_file(cards=cheap, starting_balance=20),
        headers={"Authorization": f"Bearer {one.token('creator')}", "Content-Type": "application/json"},
        timeout=90,
    ).raise_for_status()
    hers, his = sign_up(new_page(one.url, **STILL), "ann"), sign_up(new_page(other.url, **STILL), "bob")

    button(hers, "Buy").first.click()
    hers.get_by_role("button", name="Open Standard Pack").click()
    button(hers, "Reveal all").click()

    hers.goto(PLAY)
    button(hers, "Challenge a friend").click()
    his.goto(hers.get_by_label("Challenge link").input_value().removeprefix(one.url))
    button(his, "Accept the challenge").click()
    for turn in range(1, 7):
        for page in (hers, his):
            expect_turn(page, turn)
        drag_a_card(hers, roomiest(hers))
        if turn == 2:
            stop_the_site_for_a_while(nodes, (hers, his))
        for page in (hers, his):
            button(page, "End turn").click()
    expect(hers.get_by_role("dialog", name="Victory")).to_contain_text("You now have 15 gold.")
    expect(his.get_by_role("dialog", name="Defeat")).to_contain_text("You now have 21 gold.")

    hers.goto("/games/ember/tables/")
    button(hers, "Open a table").click()
    expect(hers.locator("#table-link")).to_have_value(re.compile("invite="))
    his.goto(hers.input_value("#table-link").removeprefix(one.url))
    button(his, "Sit down").click()
    expect(hers.locator(".seats .seat:not(.is-away) .seat__name")).to_have_text(["ann", "bob"])
    hers.get_by_role("button", name="Standard Pack").click()
    his.locator(".piece--pack").dblclick()
    assert cards_on(hers) == cards_on(his)
    one.manage("audit")


def stop_the_site_for_a_while(nodes, pages):
    for node in nodes:
        node.kill()
    for page in pages:
        expect(page.get_by_text("Reconnecting…")).to_be_visible()
    with psycopg.connect(nodes[0].env["DATABASE_URL"]) as database:
        database.execute(AGE_THE_DUEL)
    for node in nodes:
        node.launch()
    for node in nodes:
        node.start()
    for page in pages:
        expect(page.get_by_role("timer")).to_be_visible()
        page.errors[:] = [error for error in page.errors if "net::ERR_" not in error]
