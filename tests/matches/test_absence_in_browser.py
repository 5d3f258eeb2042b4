"""What a player is told about waits, clocks and rewards, in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from matches.models import Duel, Match, Seat
from tests.matches.test_browser import PLAY, STILL, button, drag_a_card, expect_turn
from tests.support.browsers import PHONE, assert_accessible, assert_fits
from tests.support.duels import Duelist, let_time_pass, seated
from tests.support.games import cards
from tests.support.services import wait_until

HIDE = """hidden => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture
def game(make_game):
    surging = [card | {"cost": 1, "power": 2, "ability": "surge"} for card in cards()]
    return make_game(cards=surging, duel_min_cards=1, duel_min_turns=2, duel_daily_pair_limit=3)


def test_a_second_press_ends_no_second_turn_and_passing_pays_nothing(visit, game, ann):
    page = visit(ann, PLAY, PHONE, timezone_id="Asia/Kathmandu", **STILL)
    expect(page.get_by_text("To earn, play at least one card.")).to_be_visible()
    button(page, "Play the AI").dblclick()
    expect_turn(page, 1)
    held = page.locator(".hand .held").last
    assert held.locator("[data-fact=text]").text_content().strip() == "Surge: +1 energy on your next turn."
    label, name = (held.locator(part).bounding_box() for part in (".ability", ".card__name"))
    assert label["y"] >= name["y"] + name["height"]

    # A second tap, and a second E, at the worst moment: just as the next turn is drawn.
    page.evaluate("""() => new MutationObserver((changes, observer) => {
        observer.disconnect();
        document.querySelector("[data-end-turn]").click();
        document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "e", bubbles: true }));
    }).observe(document.getElementById("duel"), { childList: true })""")
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    button(page, "End turn").tap()
    expect_turn(page, 2)
    page.clock.resume()
    for turn in range(2, 7):
        expect_turn(page, turn)
        expect(button(page, "End turn")).to_be_enabled()
        assert len(Duel.objects.get().log["moves"]) == 2 * (turn - 1)
        button(page, "End turn").dblclick(delay=40)
    expect(page.get_by_role("dialog", name="Defeat")).to_contain_text("you played too few cards")

    page.goto(f"{PLAY}history/")
    expect(page.locator(".match-list")).to_contain_text("Too few cards played")
    expect(page.locator(".match-list time")).to_contain_text(
        f":{(Match.objects.get().ended_at.minute + 45) % 60:02}"
    )
    assert_fits(page)


@pytest.mark.slow
def test_a_wait_ends_with_its_page_and_a_challenge_is_announced_anywhere(visit, game, ann, bob):
    page, rival = visit(ann, PLAY, **STILL), Duelist(bob)
    button(page, "Find a rival").click()
    expect(page.get_by_text("Looking for a rival")).to_be_visible()
    with page.expect_response(re.compile("watching=true")):
        page.reload()
    expect(page.get_by_text("Looking for a rival")).to_be_visible()
    seen = Seat.objects.get().seen_at
    page.get_by_role("link", name=game.name).click()
    wait_until(lambda: Seat.objects.get().seen_at < seen, "the page's farewell")
    assert rival.start("queue").json()["status"] == "waiting"

    shop = page.context.new_page()
    shop.goto("/games/ember/packs/")
    button(page, "Challenge a friend").click()
    expect(shop.get_by_text("Your challenge is open.")).to_be_visible()
    host = Duelist(ann)
    host.url = f"/api/v1/games/ember/duels/{page.url.split('/')[-2]}/"
    page.close()
    rival.accept(host)
    expect(shop.get_by_role("alert")).to_contain_text("Your match has begun.")
    assert_accessible(shop)
    assert rival.look()["held"]
    shop.get_by_role("link", name="Go to the match").click()
    expect(shop.get_by_role("timer")).to_be_visible()


@pytest.mark.slow
def test_a_paused_phone_loses_nothing_and_friends_get_a_rematch(visit, game, ann, bob):
    hers = visit(ann, PLAY, PHONE, **STILL)
    button(hers, "Challenge a friend").tap()
    link = hers.get_by_label("Challenge link").input_value()
    hers.wait_for_load_state()
    hers.evaluate(HIDE, True)
    his = visit(bob, link, **STILL)
    button(his, "Accept the challenge").click()
    expect(his.get_by_text("The clock starts when you and ann are both here.")).to_be_visible()
    let_time_pass(300, bob)
    his.reload()
    expect(button(his, "Stop waiting")).to_be_visible()
    hers.evaluate(HIDE, False)
    for page in (hers, his):
        expect(page.get_by_role("timer")).to_be_visible()
        expect(page.get_by_text("The clock starts when")).to_be_hidden()

    drag_a_card(his, 0)
    button(his, "End turn").click()
    expect(hers.locator("[data-rival-status]")).to_have_text("Ready")
    let_time_pass(46, ann, bob)
    expect(hers.get_by_role("alert")).to_contain_text("Miss this one too, and you forfeit")
    expect_turn(his, 2)
    expect(his.get_by_text("You missed your last turn")).to_have_count(0)
    assert_fits(hers)
    button(hers, "Concede").tap()
    button(hers, "Leave the match").tap()
    expect(his.get_by_role("dialog", name="Victory")).to_contain_text("it ended too early")

    button(hers, "Play again").tap()
    expect(hers.get_by_text("Waiting for a rematch")).to_be_visible()
    expect(his.get_by_text("ann wants a rematch.")).to_be_visible()
    button(his, "Play again").click()
    for page in (hers, his):
        expect_turn(page, 1)
    assert hers.url == his.url != link


def test_a_challenge_during_a_match_leads_back_to_it_and_signing_out_is_said(visit, game, creator, ann, bob):
    seated(ann, bob)
    let_time_pass(-600, ann, bob)
    page = visit(ann, Duelist(creator).start("challenge").json()["url"].removeprefix("http://testserver"))
    expect(page.get_by_text("Finish or leave your current match first.")).to_be_visible()
    page.get_by_role("link", name="Go to your current match").click()
    expect(page.get_by_role("timer")).to_be_visible()
    page.context.clear_cookies(name="sessionid")
    button(page, "End turn").click()
    expect(page.get_by_role("link", name="Sign in again")).to_be_visible()
    expect(page.get_by_role("timer")).to_be_hidden()
    page.errors[:] = [error for error in page.errors if "401" not in error]
