import pytest
from playwright.sync_api import expect

from collecting.ledger import wallet_of
from shop.buying import buy
from shop.granting import grant
from tests.support.admin import EMBER
from tests.support.browsers import PHONE, assert_accessible, assert_fits
from tests.support.economy import economy


@pytest.mark.slow
def test_support_finds_a_player_reverses_a_grant_and_compensates_everyone(visit, make_game, ann, bob):
    game = economy(make_game, starting_balance=0)
    game.members.create(user=wallet_of(game, bob).user, role="support")
    grant(game, ann, currency=5000, reason="Meant as 50")
    buy(game, ann, pack="standard", quantity=2)

    page = visit(bob, EMBER)
    page.get_by_role("link", name="Players").click()
    page.get_by_role("searchbox").fill("AN")
    page.keyboard.press("Enter")
    expect(page.get_by_role("table", name="1 player")).to_contain_text("4,980")
    page.get_by_role("link", name="ann", exact=True).click()
    assert_accessible(page)
    page.get_by_role("link", name="Reverse").click()
    expect(page.locator(".notice--warning")).to_contain_text("20")
    page.get_by_label("Reason").fill("A slip of the hand")
    page.get_by_role("button", name="Take what is left").dblclick()
    expect(page.get_by_text("Took 4,980 gold from ann.")).to_be_visible()
    expect(page.get_by_role("link", name="Reverse")).to_have_count(0)
    page.set_viewport_size({"width": PHONE, "height": 844})
    assert_fits(page)

    page.get_by_role("link", name="Give to many").click()
    page.get_by_label("Give", exact=True).select_option("currency:main")
    page.get_by_label("Amount of gold").fill("50")
    page.get_by_label("Reason").fill("Sorry for the outage")
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Give to them all").click()
    expect(page.get_by_role("article")).to_contain_text("Given to 2 of 2.")
    expect(page.get_by_role("article")).to_contain_text("Done")
    assert_fits(page)
    assert_accessible(page)
    assert [wallet_of(game, player).balance for player in (ann, bob)] == [50, 50]

    page.goto(f"{EMBER}players/{wallet_of(game, ann).pk}/")
    page.get_by_role("link", name="Suspend").click()
    page.get_by_label("Reason").fill("Selling accounts")
    page.get_by_label("Days").fill("3")
    page.get_by_role("button", name="Suspend").click()
    expect(page.get_by_text("Suspended by bob until")).to_be_visible()
    expect(visit(ann, "/games/ember/packs/").get_by_text("The reason: Selling accounts")).to_be_visible()
    page.get_by_role("button", name="Lift the suspension").click()
    expect(page.get_by_text("ann can play again.")).to_be_visible()
    assert game.changes.filter(by=bob).count() == 4
