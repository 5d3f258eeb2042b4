import pytest
from playwright.sync_api import expect

from tests.support.binders import PRICED, give
from tests.support.browsers import PHONE, assert_accessible, assert_fits


@pytest.mark.slow
def test_foils_from_the_admin_to_the_binder_and_a_sideboard(make_game, visit, creator, ann):
    game = make_game(rarities=PRICED, deck_size=1, deck_max_size=3, sideboard_size=2)
    page = visit(creator, "/admin/games/ember/variants/")
    page.get_by_role("button", name="Make variants").click()
    expect(page.get_by_role("link", name="12 cards")).to_be_visible()
    page.get_by_role("link", name="Standard Pack").click()
    expect(page.get_by_label("Foil, in percent")).to_have_value("10")
    page.get_by_label("Foil, in percent").fill("25")
    with page.expect_navigation():
        page.get_by_role("button", name="Save", exact=True).click()
    assert game.pack_types.get().composed.variants == {"Foil": 25}
    page.goto("/admin/games/ember/cards/edit/c1/")
    page.get_by_role("link", name="Add a variant").click()
    expect(page.get_by_label("Variant of")).to_have_value("c1")
    with page.expect_navigation():
        page.get_by_role("button", name="Save", exact=True).click()
    assert game.cards.get(variant="Alternate art").variant_of.code == "c1"

    game.refresh_from_db()
    give(game, ann, c1=1, **{"c1-foil": 2, "c2-foil": 1})
    page = visit(ann, "/games/ember/collection/", PHONE)
    expect(page.locator(".album > li")).to_have_count(12)
    expect(page.locator(".set-tile")).to_contain_text("With variants: 3 of 25")
    assert_fits(page)
    assert_accessible(page)
    page.get_by_role("link", name="Common 1, Foil ×2").click()
    expect(page.get_by_role("dialog")).to_contain_text("You own 2")

    page = visit(ann, "/games/ember/decks/")
    page.get_by_role("button", name="New deck").click()
    page.locator("[data-change='1'][data-card='c1-foil']").click(click_count=2)
    expect(page.locator("#tray-count")).to_have_text("2/1–3 Ready")
    page.get_by_role("button", name="Move Common 1 (Foil) to the sideboard").click()
    expect(page.locator("#sideboard-title")).to_have_text("Sideboard 1/2")
    page.get_by_role("button", name="Export").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Cockatrice").click()
    assert '<zone name="side">' in download.value.path().read_text()
