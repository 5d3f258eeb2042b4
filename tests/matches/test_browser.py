"""Duels in Chromium, on the real server and worker."""

import re

import pytest
from playwright.sync_api import expect

from accounts.models import User
from collecting.holdings import owned
from collecting.ledger import wallet_of
from matches.models import Duel
from tests.support.browsers import PHONE, assert_accessible, assert_fits
from tests.support.duels import Duelist, let_time_pass
from tests.support.games import cards

PLAY = "/games/ember/play/"
STILL = {"reduced_motion": "reduce"}


@pytest.fixture
def game(make_game):
    """Every card costs 1, so every turn has a play."""
    return make_game(cards=[card | {"cost": 1, "power": 2} for card in cards()])


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def expect_turn(page, turn):
    expect(page.get_by_role("heading", name=f"Turn {turn} of 6")).to_be_visible()
    page.wait_for_load_state()  # the board is drawn before its script has run


def drag_a_card(page, lane):
    page.locator(".hand .held").last.drag_to(page.locator(".lane").nth(lane))


def tap_a_card(page, lane):
    page.locator(".hand .held").last.tap()
    page.locator(".lane").nth(lane).get_by_role("button", name="Play here").tap()


def roomiest(page):
    rooms = [int(room) for room in page.locator(".lane").evaluate_all("all => all.map(x => x.dataset.room)")]
    return rooms.index(max(rooms))


@pytest.mark.slow
def test_a_newcomer_earns_buys_opens_builds_a_deck_and_plays_a_new_card(visit, make_game):
    pack = {"slug": "big", "name": "Big Pack", "cost": 1, "size": 14}
    game = make_game(cards=[card | {"cost": 1, "power": 2} for card in cards(160, 40)], packs=[pack])
    page = visit(None, f"/accounts/signup/?next={PLAY}", **STILL)
    for field, text in {
        "username": "new",
        "password1": "horse-battery",
        "password2": "horse-battery",
    }.items():
        page.locator(f"[name={field}]").fill(text)
    page.keyboard.press("Enter")

    button(page, "Play the AI").click()
    for turn in range(1, 7):
        expect_turn(page, turn)
        drag_a_card(page, roomiest(page))
        button(page, "End turn").click()
    result = page.get_by_role("dialog", name=re.compile("Victory|Defeat|Draw"))
    earned = 3 if "Victory" in result.inner_text() else 1
    expect(result).to_contain_text(f"You now have {earned} gold.")

    page.get_by_role("link", name="Go to the shop").click()
    button(page, "Buy").click()
    page.get_by_role("button", name="Open Big Pack").click()
    button(page, "Reveal all").click()
    wallet = wallet_of(game, User.objects.get(username="new"))
    assert wallet.balance == earned - 1

    page.goto("/games/ember/decks/")
    button(page, "New deck").click()
    page.locator(".card-button[data-change]").first.click()
    expect(page.locator(".tray__count")).to_have_text("1/12")
    button(page, "Finish for me").click()
    button(page, "Play the AI").click()
    expect_turn(page, 1)
    drag_a_card(page, 0)
    button(page, "End turn").click()
    played = page.locator(".side--you .piece .card").get_attribute("data-code")
    assert played in wallet.decks.get().cards
    assert played in owned(wallet)


@pytest.mark.slow
def test_two_browsers_play_a_challenge_by_mouse_and_by_touch(visit, game, ann, bob):
    hers = visit(ann, PLAY, **STILL)
    button(hers, "Challenge a friend").click()
    link = hers.get_by_label("Challenge link").input_value()
    assert_accessible(hers)
    his = visit(bob, link, PHONE, **STILL)
    assert_accessible(his)
    button(his, "Accept the challenge").tap()
    for turn in range(1, 7):
        expect_turn(hers, turn)
        let_time_pass(-600, ann, bob)  # so that a slow machine does not run out the turn clock
        expect_turn(his, turn)
        drag_a_card(hers, roomiest(hers))
        button(hers, "End turn").click()
        expect(his.locator("[data-rival-status]")).to_have_text("Ready")
        expect(his.locator(".side--rival .card")).to_have_count(turn - 1)
        if turn == 1:
            hers.reload()
            expect(hers.locator(".side--you .held")).to_have_count(1)
            expect(button(hers, "Waiting…")).to_be_disabled()
            tap_a_card(his, 0)
            expect(his.get_by_role("timer")).to_have_text(re.compile(r"\d+ s"))
            assert_fits(his)
            assert_accessible(his)
        button(his, "End turn").tap()
    for page, title, reward in ((hers, "Victory", "+5 gold"), (his, "Defeat", "+1 gold")):
        expect(page.get_by_role("dialog", name=title)).to_contain_text(reward)
    assert_accessible(hers)
    assert [wallet_of(game, user).balance for user in (ann, bob)] == [5, 1]


@pytest.mark.slow
def test_a_player_walks_away_and_the_one_who_stayed_is_paid(visit, game, ann, bob):
    hers, his = visit(ann, PLAY, **STILL), visit(bob, PLAY, **STILL)
    for page in (hers, his):
        button(page, "Find a rival").click()
    expect_turn(hers, 1)
    expect_turn(his, 1)
    expect(hers.get_by_role("timer")).to_be_visible()
    duel = his.url
    his.goto(f"{PLAY}history/")
    let_time_pass(61, ann)
    expect(hers.get_by_role("dialog", name="Victory")).to_contain_text(
        re.compile(r"bob left.*\+5 gold", re.DOTALL)
    )
    his.goto(duel)
    expect(his.get_by_role("dialog", name="Defeat")).to_contain_text("Leaving pays nothing.")
    assert [wallet_of(game, user).balance for user in (ann, bob)] == [5, 0]
    his.goto(f"{PLAY}history/")
    assert_accessible(his)


def test_cards_already_laid_count_when_the_clock_runs_out(visit, game, ann, bob):
    Duelist(ann).start("queue")
    rival = Duelist(bob)
    rival.start("queue")
    page = visit(ann, PLAY, **STILL)
    page.clock.install()
    page.get_by_role("link", name="Resume").click()
    expect(page.get_by_role("timer")).to_be_visible()
    drag_a_card(page, 1)
    rival.end_turn(1)
    expect(page.locator("[data-rival-status]")).to_have_text("Ready")
    page.clock.fast_forward(45_000)
    expect_turn(page, 2)
    assert len(rival.look()["lanes"][1]["rival"]["cards"]) == 1


@pytest.mark.slow
def test_the_keyboard_plays_takes_back_and_concedes(visit, game, ann):
    page = visit(ann, PLAY)
    assert_accessible(page)
    button(page, "Play the AI").press("Enter")
    expect_turn(page, 1)
    planned = page.locator(".side--you .held")
    for key in ("ArrowRight", "Enter", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(page.locator('[data-lane="1"] .held')).to_have_count(1)
    expect(button(page, "End turn")).to_be_focused()
    page.locator(".hand .held").first.press("1")
    expect(page.locator("[data-hint]")).to_have_text("That card costs 1, and you have 0 energy.")
    planned.press("Enter")
    expect(planned).to_have_count(0)
    page.keyboard.press("3")
    page.keyboard.press("e")
    expect(page.locator("#commentary")).to_contain_text("against")
    expect_turn(page, 2)
    expect(page.locator('[data-lane="2"] .side--you .piece')).to_have_count(1)
    button(page, "Concede").press("Enter")
    button(page, "Leave the match").press("Enter")
    expect(page.get_by_role("dialog", name="Defeat")).to_contain_text("Leaving pays nothing.")
    button(page, "Play again").press("Enter")
    expect_turn(page, 1)
    assert Duel.objects.count() == 2
