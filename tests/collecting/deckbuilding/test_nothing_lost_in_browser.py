import pytest
from playwright.sync_api import expect

from collecting.deckbuilding.saving import create_deck
from tests.support.binders import PRICED, give
from tests.support.games import cards
from tests.support.services import wait_until


@pytest.fixture
def deck(make_game, site, ann):
    game = make_game(cards=cards(commons=40), rarities=PRICED, starting_balance=100)
    return create_deck(give(game, ann, **{f"c{n}": 2 for n in range(1, 41)}), "Old name")


@pytest.fixture
def page(visit, ann, deck):
    return visit(ann, f"/games/ember/decks/{deck.pk}/")


def stored(deck):
    deck.refresh_from_db()
    return deck


def test_clicks_and_a_name_survive_leaving_the_page_on_a_slow_link(page, deck):
    slow = {"offline": False, "latency": 250, "downloadThroughput": -1, "uploadThroughput": -1}
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    network.send("Network.emulateNetworkConditions", slow)
    page.evaluate(
        """() => {
          const adders = [...document.querySelectorAll("[data-change='1']")];
          adders.slice(0, 8).forEach((card) => card.click());
          document.querySelector("a[rel=next]").click();
        }"""
    )
    expect(page.locator(".pager")).to_contain_text("Page 2")
    expect(page.locator("#tray-count")).to_contain_text("8/12")
    assert sum(stored(deck).cards.values()) == 8

    page.wait_for_load_state()
    page.get_by_label("Deck name").fill("New name")
    page.reload()
    expect(page.get_by_label("Deck name")).to_have_value("New name")
    wait_until(lambda: stored(deck).name == "New name", "the name to be saved")


def test_a_name_that_was_not_saved_leaves_the_screen_and_signed_out_is_said(page, deck):
    name = page.get_by_label("Deck name")
    page.route("**/player-decks/*/", lambda route: route.fulfill(status=500), times=1)
    name.fill("New name")
    expect(page.locator("#toasts")).to_contain_text("could not do that")
    expect(name).to_have_value("Old name")
    assert "status of 500" in page.errors.pop()

    page.context.clear_cookies(name="sessionid")
    page.locator("[data-change='1']").first.click()
    expect(page.locator("#toasts .notice").last).to_have_text("You are signed out. Sign in again")
    assert (stored(deck).name, deck.cards) == ("Old name", {})
    page.goto("about:blank")
    page.errors[:] = [error for error in page.errors if "status of 401" not in error]


def test_focus_stays_on_the_page_when_a_crafted_card_leaves_it(page):
    page.goto("/games/ember/collection/?show=missing")
    page.get_by_role("link", name="Rare 1").press("Enter")
    page.get_by_role("button", name="Craft").press("Enter")
    expect(page.locator(".album .card")).to_have_count(3)
    page.keyboard.press("Escape")
    expect(page.locator("main :focus")).to_have_count(1)
