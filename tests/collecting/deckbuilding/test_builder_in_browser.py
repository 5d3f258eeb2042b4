import pytest
from playwright.sync_api import expect

from tests.support.binders import PRICED, give
from tests.support.browsers import BOTH_WIDTHS, PHONE, assert_accessible, assert_fits
from tests.support.games import cards

SCRIPT = "<script>alert(1)</script>"
CARDS = [
    *(card | {"cost": n % 3 + 1, "power": 2} for n, card in enumerate(cards())),
    {"code": "x", "name": SCRIPT, "rarity": "Rare", "cost": 5, "power": 2},
]
RULES = {"cards": CARDS, "rarities": PRICED, "starting_balance": 100, "deck_size": 4}

pytestmark = BOTH_WIDTHS


@pytest.fixture
def wallet(make_game, site, ann):
    return give(make_game(**RULES), ann, c1=3, c2=1, c3=2, x=1)


def open_tray(page, width):
    if width == PHONE:
        page.get_by_role("button", name="Deck", exact=True).click()


def test_building_a_deck_and_mending_it_after_a_change_of_rule(visit, wallet, make_game, ann, width):
    page = visit(ann, "/games/ember/decks/", width)
    page.get_by_role("button", name="New deck").click()
    status, faults = page.locator("#tray-count"), page.locator(".faults li")
    expect(page.locator(".pool .card__name")).to_have_text(["Common 1", "Common 2", "Common 3", SCRIPT])

    page.get_by_role("button", name="Add Common 1").click(click_count=3)
    expect(page.locator("#toasts")).to_contain_text("every copy of that card")
    expect(faults).to_have_text(["Add 2 more cards: a deck has 4."])
    page.get_by_role("button", name="Add Common 2").press("Enter")
    expect(status).to_contain_text("3/4")
    expect(page.get_by_role("button", name="Add Common 2")).to_be_focused()
    page.get_by_role("radio", name="5").check()
    expect(page.locator(".pool .card__name")).to_have_text([SCRIPT])
    page.get_by_role("button", name=f"Add {SCRIPT}").click()
    expect(status).to_have_text("4/4 Ready")
    assert_fits(page)

    open_tray(page, width)
    expect(page.locator(".curve b")).to_have_text(["", "2", "1", "", "", "1", ""])
    page.get_by_label("Deck name").fill("Sparks")
    page.get_by_role("button", name="Export").click()
    expect(page.locator("#decklist")).to_have_text(f"# Sparks 2 Common 1 1 Common 2 1 {SCRIPT}")
    page.keyboard.press("Escape")
    assert_accessible(page)

    make_game(**RULES, deck_max_copies=1)
    page.goto("/games/ember/decks/")
    expect(page.locator(".deck-box")).to_contain_text("The deck has 2 of “Common 1”, and the limit is 1.")
    assert_fits(page)
    assert_accessible(page)
    page.get_by_role("link", name="Sparks").click()
    open_tray(page, width)
    page.locator("#tray").get_by_role("button", name="Remove Common 1").click()
    expect(status).to_contain_text("3/4")
    page.get_by_role("button", name="Finish for me").click()
    expect(status).to_have_text("4/4 Ready")
    assert wallet.decks.get().cards == {"c1": 1, "c2": 1, "c3": 1, "x": 1}


@pytest.mark.slow
def test_importing_a_deck_and_crafting_what_it_lacks(visit, wallet, ann, width):
    page = visit(ann, "/games/ember/decks/", width)
    page.get_by_role("button", name="Import", exact=True).click()
    page.get_by_label("Deck list").fill("# Borrowed\n2x common 1\nCommon 2\n1 Rare 1\n1 <b>Dragon</b>")
    page.get_by_role("button", name="Import deck").click()
    expect(page.locator("#import-faults")).to_contain_text("Line 5: no card matches “1 <b>Dragon</b>”.")
    assert "status of 400" in page.errors.pop()
    assert_accessible(page)
    page.get_by_role("button", name="Import the rest").click()

    expect(page.locator(".faults li")).to_have_text(["You do not own “Rare 1”."])
    page.wait_for_load_state()
    open_tray(page, width)
    page.locator("#tray").get_by_role("link", name="Rare 1").click()
    page.get_by_role("button", name="Craft").click()
    expect(page.locator("#tray-count")).to_have_text("4/4 Ready")
    page.keyboard.press("Escape")

    page.get_by_role("button", name="Duplicate").click()
    expect(page.get_by_label("Deck name")).to_have_value("Copy of Borrowed")
    page.wait_for_load_state()
    open_tray(page, width)
    page.get_by_role("button", name="Delete", exact=True).click()
    page.get_by_role("button", name="Delete deck").click()
    expect(page.locator(".deck-box h2")).to_have_text(["Borrowed"])
