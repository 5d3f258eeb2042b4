from pathlib import Path

import pytest
from playwright.sync_api import expect

from collecting.deckbuilding.saving import create_deck
from tests.support.binders import PRICED, give, standing
from tests.support.browsers import BOTH_WIDTHS, assert_accessible, assert_fits
from tests.support.games import cards

SCRIPT = "<script>alert(1)</script>"
ODD_CODE = "50% é?#"

pytestmark = BOTH_WIDTHS


@pytest.fixture
def game(make_game, site):
    listed = [card | {"set": card["rarity"] + " set"} for card in cards()]
    odd = {"code": ODD_CODE, "name": SCRIPT, "rarity": "Rare", "set": "Rare set"}
    return make_game(cards=[*listed, odd], rarities=PRICED, starting_balance=100)


def test_browsing_wishing_and_export(visit, game, ann, width):
    give(game, ann, c1=2, r1=1)
    page = visit(ann, "/games/ember/collection/", width)
    names, dialog = page.locator(".album .card__name"), page.get_by_role("dialog")
    expect(page.locator(".set-tile")).to_contain_text(["2 of 13", "1 of 8", "1 of 5"])
    assert_fits(page)
    assert_accessible(page)

    page.get_by_role("radio", name="Owned").check()
    expect(names).to_have_text(["Common 1", "Rare 1"])
    page.get_by_role("combobox", name="Rarity").select_option("Rare")
    expect(names).to_have_text(["Rare 1"])
    with page.expect_download() as download:
        page.get_by_role("link", name="Export CSV").click()
    assert Path(download.value.path()).read_text().splitlines()[1].startswith('"r1","Rare 1"')

    page.get_by_role("radio", name="Missing").check()
    page.get_by_role("searchbox").fill("script")
    expect(names).to_have_text([SCRIPT])
    page.locator(".album .card-button").press("Enter")
    expect(dialog.locator(".found-in")).to_contain_text("18.5%")  # five cards, each with 20% / 5
    dialog.get_by_role("button", name="Add to wishlist").press("Enter")
    expect(dialog.get_by_role("button", name="Remove from wishlist")).to_be_focused()
    assert_accessible(page)
    page.keyboard.press("Escape")
    expect(page.locator(".album .card-button")).to_be_focused()

    page.get_by_role("link", name="Wishlist", exact=True).click()
    expect(page.locator(".buys li")).to_contain_text(["Best buy Standard Pack 18.5%"])
    assert_fits(page)
    assert_accessible(page)
    page.get_by_role("link", name="Sets").click()
    expect(page.locator(".sets .rarity-bars")).to_have_text(["Common 1/8 Rare 1/5", "Common 1/8", "Rare 1/5"])
    assert_fits(page)
    assert_accessible(page)


def test_crafting_and_case_15(visit, game, ann, width):
    create_deck(give(game, ann, c1=4, r1=2), "Night Raid", {"r1": 2})
    page = visit(ann, "/games/ember/collection/", width)
    dialog, balance = page.get_by_role("dialog"), page.locator("[data-balance]")

    page.get_by_role("link", name="Common 2").click()
    dialog.get_by_role("button", name="Craft").dblclick(delay=100)
    expect(dialog).to_contain_text("You own 1")
    expect(balance).to_have_text("90")
    page.keyboard.press("Escape")
    expect(page.locator(".set-tile").first).to_contain_text("3 of 13")

    page.get_by_role("link", name="Rare 1").click()
    dialog.get_by_role("button", name="Scrap +").click()
    expect(dialog.get_by_role("alert")).to_contain_text("Your deck “Night Raid” needs this copy")
    assert standing(game, ann) == (90, {"c1": 4, "c2": 1, "r1": 2})
    assert_accessible(page)
    dialog.get_by_role("button", name="Scrap anyway").click()
    expect(dialog).to_contain_text("You own 1")

    page.goto("/games/ember/collection/crafting/")
    assert_fits(page)
    assert_accessible(page)
    page.get_by_role("button", name="Scrap all spares").click()
    expect(page.get_by_role("heading", name="No spare copies")).to_be_visible()
    expect(balance).to_have_text("97")
    assert standing(game, ann) == (97, {"c1": 2, "c2": 1, "r1": 1})
