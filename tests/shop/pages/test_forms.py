"""Buying and opening as a browser without JavaScript does it."""

import re

import pytest
from django.test import Client
from django.utils.html import escape

from collecting.holdings import owned
from collecting.ledger import wallet_of
from tests.support.shopping import PACKS, SURE_GAME, SURE_PACK, give, still_sealed

ORDER = {"key": "k", "pack": "sure", "quantity": 1, "expected_cost": 10}


@pytest.fixture
def game(make_game, client, ann):
    client.force_login(ann)
    return make_game(**SURE_GAME)


def buy(client, **changes):
    return client.post(f"{PACKS}buy/", ORDER | changes, follow=True).text


def open_(client, what, **fields):
    return client.post(f"{PACKS}open/", {"key": "k", "open": what, **fields}, follow=True).text


def test_a_form_sent_twice_is_charged_once(client, game, ann):
    assert "Bought 2 × Sure Pack" in buy(client, quantity=2)
    assert "Bought 2 × Sure Pack" in buy(client, quantity=2)
    assert wallet_of(game, ann).balance == 35
    buy(client, quantity=2, key="from a fresh page")
    assert wallet_of(game, ann).balance == 15


def test_a_double_click_at_the_same_moment_buys_and_opens_once(race, game, ann):
    browsers = [Client() for _ in range(4)]
    for browser in browsers:
        browser.force_login(ann)
    wallet = give(game, ann, 3)
    race([lambda browser=browser: buy(browser) for browser in browsers])
    pages = race([lambda browser=browser: open_(browser, "pack:sure:1") for browser in browsers])
    assert (wallet.purchases.count(), wallet.openings.count(), still_sealed(wallet)) == (1, 1, 3)
    assert all("New!" in page for page in pages)


def test_nobody_pays_more_than_was_shown(client, game, ann, make_game):
    make_game(**SURE_GAME | {"packs": [SURE_PACK | {"cost": 12}]})
    for _again in range(2):
        assert "now costs 12 gold each, not 10" in buy(client)
    assert wallet_of(game, ann).balance == 55


@pytest.mark.parametrize(
    ("change", "says"),
    [
        ({"quantity": 6}, "You need 5 more"),
        ({"quantity": 0}, "from 1 to 1000"),
        ({"quantity": "2.5"}, "whole number"),
        ({"expected_cost": ""}, "expected_cost: This field is required"),
        ({"pack": "gone"}, "no pack or box"),
        ({"box": "box"}, "either a pack or a box"),
    ],
)
def test_a_bad_order_says_why_and_costs_nothing(client, game, ann, change, says):
    assert says in buy(client, **change)
    assert wallet_of(game, ann).balance == 55


@pytest.mark.parametrize("what", ["", "pack:sure:0", "pack:sure:-1", "pack:other:1", "box::1", "pack:sure"])
def test_a_bad_request_opens_nothing(client, game, ann, what):
    wallet = give(game, ann)
    assert "notice--error" in open_(client, what)
    assert still_sealed(wallet) == 1


def test_opening_uses_the_oldest_pack_and_the_typed_seed(client, game, ann):
    wallet = give(game, ann, 2)
    oldest = wallet.sealed.earliest("id")
    commitments = client.get(f"{PACKS}sealed/").text
    assert oldest.commitment in commitments
    assert oldest.secret_seed not in commitments
    open_(client, "pack:sure:1", client_seed="lucky")
    opening = wallet.openings.get()
    assert (opening.sealed, opening.client_seed) == (oldest, "lucky")
    assert owned(wallet) == {"imp": 2, "owl": 1, "sun": 1}


def test_open_all_takes_a_hundred_at_a_time_and_shows_the_best_first(client, game, ann):
    give(game, ann, 130)
    page = open_(client, "pack:sure:130")
    assert "100 packs opened" in page
    assert "30 more are still sealed" in page
    assert re.findall(r'data-code="(\w+)"', page)[:3] == ["sun", "owl", "imp"]


def test_opening_everything_leaves_boxes_and_broken_packs_sealed(client, game, ann, make_game):
    other = {"slug": "other", "name": "Other", "cost": 1, "size": 1}
    game = make_game(**SURE_GAME | {"packs": [SURE_PACK, other]})
    give(game, ann, pack="other")
    wallet = give(game, ann, 2)
    buy(client, pack="", box="box", expected_cost=25)
    make_game(**SURE_GAME | {"packs": [SURE_PACK, other | {"tiers": []}]})
    assert "2 packs opened" in open_(client, "pack::3")
    assert "cannot be opened" in open_(client, "pack:other:1")
    assert "Unboxed 3 packs" in open_(client, "box:box:1")
    assert still_sealed(wallet) == 4


def test_packs_of_a_deleted_type_still_open_and_history_keeps_old_names(client, game, ann, make_game):
    give(game, ann, 2)
    make_game(**SURE_GAME | {"packs": [], "boxes": []})
    assert "Open Sure Pack (2 sealed)" in client.get(PACKS).text
    open_(client, "pack:sure:1")
    make_game()
    history = client.get("/games/ember/history/").text
    assert all(name in history for name in ("Sure Pack", "Sun", "Mythic"))


def test_another_players_opening_is_not_found(client, game, ann, bob):
    wallet = give(game, ann)
    open_(client, "pack:sure:1")
    pk = wallet.openings.get().pk
    assert client.get(f"{PACKS}opened/{pk}-{10**30}/").status_code == 200
    client.force_login(bob)
    assert client.get(f"{PACKS}opened/{pk}-{pk}/").status_code == 404


def test_a_visitor_sees_the_shop_but_must_sign_in_to_buy(game):
    visitor = Client()
    assert "Sign in to buy" in visitor.get(PACKS).text
    assert visitor.post(f"{PACKS}buy/", ORDER).url.startswith("/accounts/login/")


def test_a_script_gets_one_packs_reveal_with_the_answer(client, game, ann):
    wallet = give(game, ann, 3)

    def ask(key, count):
        form = {"key": key, "open": f"pack:sure:{count}", "with_reveal": "true"}
        return client.post(f"{PACKS}open/", form, headers={"Accept": "application/json"}).json()

    first = ask("one", 1)
    names = {card.name for card in game.cards.filter(code__in=owned(wallet))}
    assert names and all(escape(name) in first["reveal"] for name in names)
    # A repeat deals nothing, so the script fetches the reveal from the address.
    assert ask("one", 1) == {key: value for key, value in first.items() if key != "reveal"}
    assert "reveal" not in ask("two", 2)
    assert wallet.openings.count() == 3
