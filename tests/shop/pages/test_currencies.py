"""The player's pages in a game with several currencies, and the story that the wallet page tells."""

import re

import pytest
from django.template import Context, Template
from django.utils.html import strip_tags
from playwright.sync_api import expect

from collecting.journal.currencies import balances_of
from collecting.ledger import wallet_of
from collecting.models import Wish
from shop.buying import buy
from shop.crafting.scrapping import scrap
from shop.granting import grant
from shop.opening import open_sealed
from tests.support.browsers import PHONE, assert_accessible, assert_fits
from tests.support.games import cards
from tests.support.shopping import LOOKS, PACKS, SURE_GAME, SURE_PACK

WALLET = "/games/ember/wallet/"
WITH_DUST = SURE_GAME | {
    "currencies": [{"code": "dust", "name": "Dust"}],
    "craft_currency": "dust",
    "rarities": [look | {"craft_cost": 3} for look in LOOKS],
    "boxes": [SURE_GAME["boxes"][0] | {"cost": 2, "currency": "dust"}],
}


@pytest.fixture
def game(make_game):
    return make_game(**WITH_DUST)


def words(html):
    return " ".join(strip_tags(html).split())


def test_prices_refunds_and_crafting_each_use_their_own_currency(visit, game, ann):
    page = visit(ann, PACKS, PHONE, reduced_motion="reduce")
    box, purses = page.locator("#box-box"), page.locator(".purse")
    expect(purses).to_have_text(["Balance: 55 gold", "Balance: 0 Dust"])
    expect(box.locator("form")).to_have_text("2 Dust Buy You need 2 more")
    expect(box).not_to_contain_text("You save")
    page.locator("#buy-pack-sure").click()
    page.locator("#open-pack-sure").click()
    page.get_by_role("button", name="Reveal all").wait_for()
    page.keyboard.press("Escape")
    expect(purses).to_have_text(["Balance: 45 gold", "Balance: 2 Dust"])
    expect(page.locator(".opening .at-max")).to_contain_text("2 Dust")
    expect(box.get_by_role("button", name="Buy")).to_be_enabled()
    assert_fits(page)

    page.locator(".opening [data-code=imp]").first.click()
    details = page.locator("#card-details")
    expect(details.locator(".origins li")).to_contain_text(["+2 Pack opened · Sure Pack"])
    scrap(game, ann, "imp")  # on another device
    details.get_by_role("button", name="Scrap +").click()
    expect(details).to_contain_text("You now have 1 of")
    assert "409" in page.errors.pop()
    expect(details.locator(".origins li")).to_contain_text(["-1 Scrapped", "+2 Pack opened"])
    details.get_by_role("button", name="Craft 3 Dust").click()
    expect(purses).to_have_text(["Balance: 45 gold", "Balance: 1 Dust"])
    page.keyboard.press("Escape")
    expect(box.get_by_role("button", name="Buy")).to_be_disabled()
    assert balances_of(wallet_of(game, ann)) == {"main": 45, "dust": 1}

    page.goto(WALLET)
    expect(page.locator(".ledger > li")).to_have_count(5)
    assert_fits(page)
    assert_accessible(page)


def test_the_wallet_tells_what_came_and_went_and_why(client, game, ann, bob):
    grant(game, bob, currency=999, reason="Not Ann's")
    open_sealed(game, ann, [buy(game, ann, pack="sure", quantity=2).sealed[0].pk])
    grant(game, ann, card="owl", quantity=1, reason="<b>Sorry</b>")
    client.force_login(ann)

    def story(query=""):
        listed = client.get(WALLET + query).text.partition('<ol class="ledger')[2].partition("</ol>")[0]
        rows = re.sub(r"<time.*?</time>", "", listed).split('<div class="ledger__cause">')[1:]
        return [words(row) for row in rows]

    gift, opening, purchase, start = story()
    assert gift == "Grant · &lt;b&gt;Sorry&lt;/b&gt; +1 × Owl"
    assert opening == (
        "Pack opened · See the pack -1 × Sure Pack +1 × Sun +1 × Owl +2 × &lt;script&gt;Imp"
        " Refund +2 Dust Balance 2"
    )
    assert purchase == "Purchase +2 × Sure Pack -20 gold Balance 35"
    assert start == "Starting balance +55 gold Balance 55"
    assert story("?show=currency:dust") == [opening]
    assert story("?show=currency:main") == [purchase, start]
    assert story("?show=packs") == [opening, purchase]
    assert story("?show=cards") == story("?card=owl") == [gift, opening]
    assert client.get(f"{WALLET}?card=nothing").status_code == 404


def test_each_currency_has_its_own_best_buy(client, game, ann):
    Wish.objects.create(wallet=wallet_of(game, ann), card=game.cards.get(code="sun"))
    client.force_login(ann)
    page = words(client.get("/games/ember/collection/wishlist/").text)
    assert re.search(r"Best buy Sure Pack .* 10 gold per hit.*Best buy Crate .* 1 Dust per hit", page)
    ranked = client.get("/api/v1/games/ember/best-buys/").text
    assert re.findall(r'"currency":"(\w+)"', ranked) == ["main", "dust"]


def test_goods_are_shown_by_name_and_a_long_list_folds(make_game):
    deck = {"code": "starter", "name": "First Steps", "cards": {"c1": 1}}
    pack = {"slug": "sure", "name": SURE_PACK["name"], "cost": 1, "size": 1}
    game = make_game(cards=cards(20), decks=[deck], packs=[pack])
    goods = {
        "currency": {"main": 1200},
        "packs": {"sure": 3},
        "decks": ["starter"],
        "cards": {f"c{n}": 1 for n in range(1, 16)} | {"r1": 2},
    }
    shown = Template("{% load goods %}{% goods game goods %}").render(Context({"game": game, "goods": goods}))
    assert words(shown).startswith("1,200 gold 3 × Sure Pack Deck: First Steps 2 × Rare 1 1 × Common 1 ")
    assert words(shown).endswith("and 3 more 1 × Common 13 1 × Common 14 1 × Common 15")
