import gzip
import re

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from collecting.holdings import owned
from collecting.ledger import wallet_of
from matches.models import Match
from matches.tasks import pay_rewards
from shop.opening import open_sealed
from tests.support.browsers import BOTH_WIDTHS, PHONE, assert_accessible, assert_fits
from tests.support.shopping import PACKS, SURE_GAME, SURE_PACK, give, still_sealed


@pytest.fixture
def game(make_game):
    return make_game(**SURE_GAME)


def assert_fits_and_is_accessible(page):
    assert_fits(page)
    assert_accessible(page)


@BOTH_WIDTHS
def test_buy_open_and_look_back(visit, game, ann, width):
    page = visit(ann, PACKS, width, reduced_motion="reduce")
    balance, pack = page.locator("[data-balance]"), page.locator("#pack-sure")
    buy = pack.get_by_role("button", name="Buy")
    pack.get_by_label("Quantity").fill("6")
    expect(buy).to_be_disabled()
    expect(pack).to_contain_text("You need 5 more")
    pack.get_by_label("Quantity").fill("2")
    buy.dblclick(delay=120)
    expect(balance).to_have_text("35")
    page.locator("#box-box").get_by_role("button", name="Buy").click()
    expect(balance).to_have_text("10")
    expect(page.locator("#box-box").get_by_role("button", name="Buy")).to_be_disabled()
    page.get_by_role("button", name="Open Crate").click()

    page.get_by_role("button", name="Open Sure Pack (5 sealed)").click()
    page.get_by_role("button", name="Reveal all").wait_for()
    page.keyboard.press("Escape")
    expect(balance).to_have_text("12")  # the third Imp was refunded
    expect(page.get_by_role("button", name="Open Sure Pack (4 sealed)")).to_be_focused()
    expect(page.locator(".opening .card")).to_have_count(5)
    assert_fits_and_is_accessible(page)

    pack.get_by_role("link", name="Contents").click()
    expect(page.get_by_role("row")).to_have_text(
        [
            re.compile(row)
            for row in (r"Per pack\s*Total", r"Common\s*3\s*1", r"Rare\s*1\s*1", r"Mythic\s*1\s*1")
        ]
    )
    expect(page.locator(".card-caption")).to_have_text(["Owned: 1", "Owned: 1", "Owned: 2"])
    assert_fits_and_is_accessible(page)
    for button in ("left", "right"):
        page.locator("main [data-code=imp]").click(button=button)
        details = page.get_by_role("dialog", name="<script>Imp")
        expect(details).to_contain_text("Mostly harmless.")
        if button == "left":
            assert_accessible(page)
        details.get_by_role("button", name="Close").click()

    page.get_by_role("link", name="History", exact=True).click()
    expect(page.locator(".opening time")).to_contain_text(str(timezone.now().year))
    assert_fits_and_is_accessible(page)
    page.get_by_role("link", name="Wallet", exact=True).click()
    expect(page.locator(".ledger > li")).to_contain_text(
        ["Refund", "Box opened", "1 × Crate", "2 × Sure Pack", "Starting balance"]
    )
    assert_fits_and_is_accessible(page)


def test_a_price_that_changed_under_the_page_is_refused_and_shown(visit, game, ann, make_game):
    page = visit(ann, PACKS)
    make_game(**SURE_GAME | {"packs": [SURE_PACK | {"cost": 12}]})
    page.locator("#buy-pack-sure").click()
    expect(page.locator("#toasts")).to_contain_text("now costs 12 gold")
    expect(page.locator("#pack-sure [data-amount]")).to_have_text("12")
    assert wallet_of(game, ann).balance == 55
    assert "409" in page.errors.pop()


def test_an_opening_can_be_shared_from_the_shop(visit, game, ann):
    open_sealed(game, ann, [give(game, ann).sealed.get().pk])
    page = visit(ann, PACKS)
    page.get_by_role("button", name="Share").click()
    expect(page.get_by_label("Link", exact=True)).to_have_value(re.compile("^http"))


def test_a_purchase_whose_answer_is_lost_is_charged_once(visit, game, ann):
    def lose_answer(route):
        route.fetch()
        route.abort()

    page = visit(ann, PACKS)
    page.route("**/buy/", lose_answer, times=1)
    page.locator("#buy-pack-sure").click()
    expect(page.locator("#toasts")).to_contain_text("Bought 1")
    assert wallet_of(game, ann).balance == 45
    assert "ERR_FAILED" in page.errors.pop()


def test_buying_and_opening_need_no_javascript(visit, game, ann):
    page = visit(ann, PACKS, PHONE, java_script_enabled=False)
    page.locator("#buy-pack-sure").click()
    page.get_by_role("button", name="Open Sure Pack").click()
    expect(page.locator(".pulls .card__name")).to_have_text(["Sun", "Owl", "<script>Imp"])


@BOTH_WIDTHS
def test_the_creator_previews_and_sees_no_counts(visit, game, creator, width):
    page = visit(creator, PACKS, width, reduced_motion="reduce")
    page.get_by_role("link", name="Preview").click()
    page.get_by_role("button", name="Reveal all").click()
    expect(page.get_by_role("dialog", name="Preview: Sure Pack").locator(".is-turned")).to_have_count(5)
    wallet = wallet_of(game, creator)
    assert (wallet.balance, owned(wallet), wallet.sealed.count()) == (55, {}, 0)
    page.goto(f"{PACKS}sure/contents/")
    expect(page.locator("main .card")).to_have_count(3)
    expect(page.locator(".card-caption")).to_have_count(0)


def test_a_typed_seed_is_used_and_enter_in_its_field_opens_nothing(visit, game, ann):
    wallet = give(game, ann, 3)
    page = visit(ann, PACKS, reduced_motion="reduce")
    for seed in ("", "my lucky words"):
        if seed:
            page.get_by_text("Fair play").click()
            page.get_by_label("Your seed").fill(seed)
            page.keyboard.press("Enter")
        page.get_by_role("button", name="Open Sure Pack").click()
        page.get_by_role("button", name="Reveal all").wait_for()
        page.keyboard.press("Escape")
        expect(page.locator(".pile__count")).to_have_text("×1" if seed else "×2")
    made_up, typed = wallet.openings.order_by("id").values_list("client_seed", flat=True)
    assert (len(made_up), typed, still_sealed(wallet)) == (32, "my lucky words", 1)


def test_the_packs_page_loads_under_150_kb_of_script_and_style(visit, game, ann):
    page = visit(ann, PACKS)
    loaded = page.evaluate("performance.getEntriesByType('resource').map((entry) => entry.name)")
    code = [url for url in loaded if not url.endswith((".svg", ".woff2"))]
    assert any(url.endswith("hand.js") for url in code)
    assert sum(len(gzip.compress(page.request.get(url).body())) for url in code) < 150_000


def test_the_wallet_shows_a_reward_until_it_is_paid(client, game, ann):
    wallet, now = wallet_of(game, ann), timezone.now()
    match = Match.objects.create(game=game, external_id="m1", against="ai", ended_at=now)
    client.force_login(ann)
    assert "Pending rewards" not in client.get("/games/ember/wallet/").text
    wallet.rewards.create(
        match=match, outcome="win", completed=True, amount=3, status="pending", created_at=now
    )
    assert re.search(r"Pending rewards.*\+3<", client.get("/games/ember/wallet/").text, re.DOTALL)
    pay_rewards(match.pk)
    page = client.get("/games/ember/wallet/").text
    assert "Pending rewards" not in page
    assert "Balance 58" in page


def test_the_longest_names_and_amounts_fit_a_phone(visit, make_game, ann):
    word = "W" * 50
    game = make_game(
        name=word,
        currency=word,
        starting_balance=10**12,
        rarities=[{"name": word, "percent": 100}],
        cards=[{"code": "c1", "name": word, "rarity": word}],
        packs=[{"slug": "sure", "name": word, "cost": 10**11, "size": 1}],
    )
    open_sealed(game, ann, [give(game, ann, 2).sealed.earliest("id").pk])
    page = visit(ann, "/", PHONE)
    for path in ("", "packs/", "packs/sure/contents/", "packs/sealed/", "history/", "wallet/"):
        page.goto(f"/games/ember/{path}")
        assert_fits(page)
