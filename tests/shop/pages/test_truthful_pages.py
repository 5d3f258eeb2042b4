"""What the shop's pages show is what happens."""

import re
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from collecting.ledger import wallet_of
from shop.opening import open_sealed
from tests.support.browsers import PHONE, assert_accessible, assert_fits
from tests.support.services import wait_until
from tests.support.shopping import LOOKS, PACKS, SURE_GAME, give, still_sealed


@pytest.fixture
def game(make_game):
    return make_game(**SURE_GAME | {"rarities": [look | {"craft_cost": 20} for look in LOOKS]})


def test_contents_shows_the_total_and_its_cards_can_be_crafted(visit, game, ann):
    page = visit(ann, f"{PACKS}sure/contents/")
    form, buy = page.locator("[data-buy]"), page.get_by_role("button", name="Buy")
    page.get_by_label("Quantity").fill("7")
    expect(form).to_contain_text(re.compile(r"70.*You need 15 more", re.DOTALL))
    expect(buy).to_be_disabled()
    page.get_by_label("Quantity").fill("4")
    expect(buy).to_be_enabled()

    page.locator("main [data-code=owl]").click()
    details = page.get_by_role("dialog", name="Owl")
    expect(details.locator(".found-in")).to_contain_text("Sure Pack")
    details.get_by_role("button", name="Add to wishlist").click()
    expect(details.get_by_role("button", name="Remove from wishlist")).to_be_visible()
    details.get_by_role("button", name="Craft").click()
    expect(details).to_contain_text("You own 1")
    page.keyboard.press("Escape")
    expect(page.locator("#can-drop")).to_contain_text("You own 1 of them")
    expect(form).to_contain_text("You need 5 more")

    page.get_by_label("Quantity").fill("3")
    buy.dblclick(delay=60)
    expect(page.get_by_text("Bought 3")).to_be_visible()
    assert wallet_of(game, ann).balance == 5


def test_signing_out_in_another_tab_is_said_and_signing_in_mends_the_page(visit, game, ann):
    ann.set_password("first-horse-battery")
    ann.save()
    wallet = give(game, ann)
    page = visit(ann, PACKS, reduced_motion="reduce")
    other, notice = page.context.new_page(), page.locator("#signed-out")
    other.goto("/")
    other.locator(".menu summary").click()
    other.get_by_role("button", name="Sign out").click()
    expect(notice).to_be_visible()
    for button in ("#buy-pack-sure", "#open-pack-sure"):
        with page.expect_response(lambda response: response.request.method == "POST"):
            page.locator(button).click()
        expect(page.locator("#packs-page")).not_to_have_attribute("aria-busy", "true")
        expect(page.get_by_role("dialog")).to_be_hidden()
        expect(page.locator("#toasts .notice")).to_have_text(["You are signed out. Sign in again"])
        expect(page.locator("[data-balance]")).to_have_text("55")

    other.goto(notice.get_by_role("link").get_attribute("href"))
    other.get_by_label("Username or email").fill("ann")
    other.get_by_label("Password").fill("first-horse-battery")
    other.keyboard.press("Enter")
    expect(other).to_have_url(PACKS)
    expect(notice).to_be_hidden()
    page.locator("#buy-pack-sure").click()
    expect(page.locator("[data-balance]")).to_have_text("45")
    assert still_sealed(wallet) == 2
    page.errors[:] = [error for error in page.errors if "status of 401" not in error]


def test_the_reveal_and_the_odds_on_a_phone(visit, game, ann):
    give(game, ann, 2)
    page = visit(ann, PACKS, PHONE, reduced_motion="reduce")
    expect(page.get_by_role("link", name="2 to open")).to_have_css("position", "static")
    page.locator("#open-pack-sure").dblclick(delay=60)
    reveal = page.get_by_role("dialog", name="Sure Pack")
    expect(reveal.locator(".slot")).to_have_count(5)
    reveal.get_by_label("Volume").click()
    page.keyboard.press("Space")
    expect(reveal.locator(".is-turned")).to_have_count(1)
    reveal.get_by_role("button", name="Reveal all").click()
    expect(reveal.locator(".is-turned")).to_have_count(5)
    assert still_sealed(wallet_of(game, ann)) == 1
    page.set_viewport_size({"width": 320, "height": 560})
    # Playwright's own wait for a function needs eval, which the page's policy forbids.
    wait_until(lambda: reveal.locator(".slot").first.evaluate("(slot) => slot.offsetWidth < 100"))
    for caption in reveal.locator(".slot__caption").all():
        assert caption.evaluate("(caption) => caption.scrollHeight <= caption.clientHeight")
    reveal.locator(".slot").first.click()
    expect(page.locator("#card-details")).to_contain_text("You own 2")

    page.set_viewport_size({"width": PHONE, "height": 844})
    page.goto(f"{PACKS}sure/odds/")
    rows = page.locator(".odds-cards tbody tr")
    expect(rows).to_have_count(3)
    assert all(row.bounding_box()["height"] < 65 for row in rows.all())
    assert_fits(page)
    assert_accessible(page)


def test_moments_are_in_the_players_time_zone(visit, game, ann):
    wallet = give(game, ann)
    open_sealed(game, ann, [wallet.sealed.get().pk])
    wallet.openings.update(opened_at=datetime(2031, 3, 7, 23, 30, tzinfo=UTC))
    page = visit(ann, "/games/ember/history/", timezone_id="Asia/Tokyo")
    in_tokyo = re.compile(r"Mar 8, 2031, 8:30\sAM")
    expect(page.locator("main time")).to_have_text(in_tokyo)
    page.get_by_role("link", name="Verify").click()
    expect(page.get_by_role("link", name="Download the receipt")).to_be_visible()
    expect(page.locator("main time").first).to_have_text(in_tokyo)
