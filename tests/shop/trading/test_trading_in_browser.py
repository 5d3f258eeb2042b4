from playwright.sync_api import expect

from collecting.models import Card
from tests.support.binders import give, standing
from tests.support.browsers import PHONE, assert_accessible, assert_fits


def test_two_players_find_each_other_by_wishlist_haggle_and_trade(make_game, ann, bob, visit):
    game = make_game(trading={"enabled": True})
    give(game, ann, r1=2, c1=1).wishes.create(card=Card.objects.get(code="r2"))
    give(game, bob, r2=2).wishes.create(card=Card.objects.get(code="r1"))
    bobs = visit(bob, "/games/ember/trades/matches/", PHONE, reduced_motion="reduce")
    bobs.get_by_role("button", name="Let players find me").click()
    expect(bobs.get_by_role("heading", name="Nobody yet")).to_be_visible()

    anns = visit(ann, "/games/ember/trades/", reduced_motion="reduce")
    anns.get_by_role("link", name="Partners").click()
    anns.get_by_role("button", name="Let players find me").click()
    expect(anns.locator(".deal__worth").first).to_have_text("Packs to pull: 4.4")
    anns.get_by_role("button", name="Propose this trade").dblclick()
    expect(anns.get_by_role("heading", name="To bob")).to_be_visible()

    bobs.get_by_role("link", name="Yours").click()
    bobs.get_by_role("link", name="See the offer").click()
    bobs.get_by_role("link", name="Make a counter-offer").click()
    expect(bobs.locator("#give-cards")).to_contain_text("They want")
    expect(bobs.locator("#take-cards")).to_contain_text("You want")
    bobs.locator("#take-cards [data-code=c1]").click()
    expect(bobs.get_by_role("button", name="Take out one Common 1")).to_be_visible()
    bobs.reload()
    assert_fits(bobs), assert_accessible(bobs)
    bobs.get_by_role("button", name="Send the offer").click()
    expect(bobs.get_by_role("heading", name="To ann")).to_be_visible()

    anns.get_by_role("link", name="Yours").click()
    anns.get_by_role("link", name="See the offer").click()
    expect(anns.get_by_text("You would give your last copy of “Common 1”.")).to_be_visible()
    anns.get_by_role("button", name="Accept anyway").click()
    anns.get_by_role("button", name="Reveal all").click()
    expect(anns.locator(".reveal__status")).to_have_text("Rare 2 · Rare · New!")
    assert standing(game, ann)[1] == {"r1": 1, "r2": 1}
    assert standing(game, bob)[1] == {"r1": 1, "r2": 1, "c1": 1}
