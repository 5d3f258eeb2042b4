"""A draft night in three browsers, and a sealed pool in the reveal."""

import pytest
from playwright.sync_api import expect

from accounts.models import User
from tests.support.browsers import PHONE, assert_accessible, assert_fits
from tests.support.tournaments import Event

STILL = {"reduced_motion": "reduce"}


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


@pytest.mark.slow
def test_three_browsers_and_five_bots_draft_build_play_a_round_and_see_standings(make_game, ann, bob, visit):
    make_game(packs=[{"slug": "standard", "name": "Small Pack", "cost": 1, "size": 2}], deck_size=3)
    host = visit(ann, "/games/ember/tournaments/", **STILL)
    host.get_by_label("Small Pack").fill("2")
    button(host, "Host it").click()
    link = host.get_by_label("Invite others").input_value()
    phone, keys = visit(bob, link, PHONE, **STILL), visit(User.objects.create_user("cy"), link, **STILL)
    pages = [host, phone, keys]
    for guest in (phone, keys):
        button(guest, "Take a seat").click()
    button(host, "Start with 5 bots").click()

    for number in range(1, 5):
        by_mouse, by_touch, by_key = (page.locator(f"#pick-{number} [data-card]").first for page in pages)
        by_mouse.dblclick()
        by_touch.tap()
        expect(by_touch).to_have_attribute("aria-pressed", "true")
        if number == 1:
            assert_fits(phone)
            assert_accessible(phone)
            by_key.press("ArrowRight")
            expect(keys.locator("[data-card]").nth(1)).to_be_focused()
        button(phone, "Pick").tap()
        expect(by_key).to_be_visible()
        if number == 2:
            keys.reload()
            expect(keys.locator("#pool-count")).to_have_text("1")
        by_key.press("Enter")
        keys.keyboard.press("Enter")
    for page in pages:
        expect(page.locator("#stage-building #pool-count")).to_have_text("4")

    phone.get_by_role("link", name="Build your deck").click()
    phone.locator("#results .card-button").first.tap()
    expect(phone.locator(".tray__count")).to_have_text("1/3")
    button(phone, "Deck").tap()
    button(phone, "Finish for me").tap()
    phone.get_by_role("link", name="Back to the event").tap()
    expect(host.locator(".seat", has_text="bob")).to_contain_text("Ready")

    button(host, "Pair round 1").click()
    for page in pages:
        expect(page.locator(".your-match")).to_be_visible()
    winner, loser = (page for page in pages if page.locator("#i-won").count())
    button(winner, "I won").click()
    expect(loser.locator(".your-match")).to_contain_text("reports a win")
    button(loser, "I lost").click()
    for page in pages:
        expect(page.locator("#standings td b")).to_have_text(["3", "3", "0"])
    assert_fits(phone)
    assert_accessible(host)
    keys.get_by_role("link", name="Pick log").click()
    expect(keys.locator(".log > li")).to_have_count(4)

    host.goto(Event(ann, format="sealed").start().look()["url"] + "packs/")
    button(host, "Open pack 1: Small Pack").click()
    button(host, "Reveal all").click()
    expect(host.locator(".slot.is-turned")).to_have_count(2)
    button(host, "Build your deck").click()
    expect(host.locator(".tray__count")).to_have_text("0/2")
