"""The editors' scripts, and the creator's whole way from signing up to a first sale."""

import pytest
from playwright.sync_api import expect

from collecting.models import Game
from shop.models import Purchase
from tests.support.admin import EMBER
from tests.support.browsers import PHONE, assert_accessible

CARD_LIST = "Name;Rarity\n" + "".join(
    f"{rarity} beast {n};{rarity}\n"
    for rarity, count in (("Common", 6), ("Rare", 3), ("Mythic", 2))
    for n in range(count)
)


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).click()


def save(page):
    with page.expect_navigation():
        press(page, "Save")
    expect(page.locator("main > .notice--success")).to_contain_text("Saved")


def sign_up(page, name):
    page.goto("/accounts/signup/")
    page.locator("[name=username]").fill(name)
    for field in ("password1", "password2"):
        page.locator(f"[name={field}]").fill("a long way to go 42")
    with page.expect_navigation():
        page.keyboard.press("Enter")


def add_tier(page, name, tab, choice):
    press(page, "+ Tier")
    page.keyboard.type(name)
    tier, picker = page.get_by_role("group", name=name, exact=True), page.get_by_role("dialog")
    press(tier, "+ Add cards or tokens")
    picker.get_by_label(tab).check()
    picker.get_by_role("button", name=choice).click()
    press(picker, "Done")
    return tier


def test_from_signing_up_to_a_published_game_that_a_second_account_buys_from(visit):
    page = visit(None, "/")
    sign_up(page, "maker")
    page.goto("/create/")
    page.get_by_label("Name").fill("Beasts")
    with page.expect_navigation():
        press(page, "Create game")
    page.goto("/admin/games/beasts/")
    follow(page, "Import cards")
    page.get_by_label("Card list").set_input_files(
        {"name": "cards.csv", "mimeType": "text/csv", "buffer": CARD_LIST.encode()}
    )
    press(page, "Import")

    follow(page, "Set rewards and rarities")
    page.get_by_label("Starting balance").fill("30")
    save(page)

    follow(page, "+ Pack type")
    page.get_by_label("Name", exact=True).fill("Booster")
    page.get_by_label("Cost").fill("25")
    page.get_by_role("radio", name="Tiers").check()
    page.get_by_label("Cards per pack").fill("14")
    commons = add_tier(page, "Commons", "Rarities", "Any Common")
    rares = add_tier(page, "Rares", "Rarities", "Any Rare")
    chase = add_tier(page, "Chase", "Cards & Tokens", "Mythic beast 1")
    press(page, "Balance")
    expect(page.get_by_text("Total 100%", exact=True)).to_be_visible()
    expect(commons.get_by_label("Chance %")).to_have_value("33.333334")
    commons.get_by_label("Per pack").select_option("Always N")
    commons.get_by_label("Cards", exact=True).fill("13")
    rares.get_by_label("Chance %").fill("87.5")
    chase.get_by_label("Chance %").fill("7.5")
    expect(page.locator("#verdict")).to_contain_text("total 95%")
    press(page, "Save")
    expect(page.get_by_role("alert")).to_contain_text("total 95%")
    chase.get_by_label("Chance %").fill("12.5")
    expect(page.locator("#odds li", has_text="Chase")).to_contain_text("1 in 8")
    expect(page.locator("#slots")).to_have_text("13 fixed + 1 rolled")
    assert_accessible(page)
    press(page, "Preview")
    expect(page.locator("#sample .card")).to_have_count(14)
    press(page, "Close")
    save(page)

    follow(page, "Overview")
    follow(page, "Check and publish")
    press(page, "Publish")
    expect(page.get_by_text("Published. Players find it")).to_be_visible()

    buyer = visit(None, "/", PHONE)
    sign_up(buyer, "buyer")
    buyer.goto("/games/beasts/packs/")
    buyer.locator("#buy-pack-booster").click()
    expect(buyer.locator("[data-balance]").first).to_have_text("5")
    bought = Purchase.objects.get(
        wallet__user__username="buyer", wallet__game=Game.objects.get(slug="beasts")
    )
    assert (bought.cost, [tier.name for tier in bought.pack_type.recipe.tiers]) == (
        25,
        ["Commons", "Rares", "Chase"],
    )


def test_rarities_are_totalled_previewed_moved_and_deleted(visit, game, creator):
    page = visit(creator, f"{EMBER}collecting/")
    rows, total = page.locator(".rarity-row"), page.locator("#rarity-total")
    press(page, "+ Rarity")
    page.keyboard.type("Epic")
    rows.last.get_by_label("Percentage").fill("0.000001")
    expect(total).to_have_text("Total 100.000001%, 0.000001 over")
    rows.first.get_by_label("Percentage").fill("79.999999")
    expect(total).to_contain_class("badge--good")
    rows.last.locator("[data-unfold]").click()
    rows.last.get_by_label("Finish").select_option("Foil")
    expect(page.locator("[data-preview] .card--foil")).to_contain_text("Epic")
    assert_accessible(page)
    rows.last.locator("[data-unfold]").click()

    rows.last.locator(".mover__grip").drag_to(rows.first, target_position={"x": 200, "y": 5})
    press(page, "Move Common up")
    press(page, "Move Common down")
    press(page, "Delete Rare")
    page.get_by_label("Move its cards to").select_option("Epic")
    press(page.get_by_role("dialog"), "Delete")
    save(page)
    assert [(r.name, r.percent, r.cards.count()) for r in game.rarities.all()] == [
        ("Epic", 20_000_001, 4),
        ("Common", 79_999_999, 8),
    ]


@pytest.mark.parametrize(
    ("name", "slug"),
    [("tiers", "foiled"), ("rarity-rules", "legendary"), ("layouts", "pocket"), ("pity", "wish")],
)
def test_the_pack_editor_saves_a_pack_as_it_found_it(visit, load_game, creator, name, slug):
    game = load_game(name)
    before = game.pack_types.get(slug=slug)
    page = visit(creator, f"/admin/games/{name}/packs/edit/{slug}/", PHONE)
    expect(page.locator(".odds__tiers")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE
    save(page)
    after = game.pack_types.get(slug=slug)
    assert (after.composition, after.pity_keys) == (before.composition, before.pity_keys)


@pytest.mark.slow
def test_a_fixed_pack_with_a_picked_pool_and_pity_then_a_deck_and_a_bulk_edit(visit, game, creator):
    page = visit(creator, f"{EMBER}packs/edit/standard/")
    page.get_by_role("radio", name="Fixed").check()
    page.get_by_label("Common", exact=True).fill("4")
    page.get_by_label("Rare", exact=True).fill("1")
    page.get_by_role("radio", name="Hand-picked").check()
    press(page, "Choose cards")
    press(page, "Add all 12")
    page.get_by_role("dialog").get_by_role("button", name="Rare 4").click()
    assert_accessible(page)
    press(page, "Done")
    press(page, "+ Pity rule")
    page.get_by_label("Protect from duplicates").check()
    save(page)
    composition = game.pack_types.get().composition
    assert len(composition.pop("pool")["cards"]) == 11
    pity = [{"tiers": ["Rare"], "within": 10}]
    assert composition == {
        "size": 5,
        "fixed": {"Common": 4, "Rare": 1},
        "pity": pity,
        "protect_duplicates": True,
    }

    page.goto(f"{EMBER}decks/new/")
    page.get_by_label("Name").fill("Rares")
    press(page, "+ Add cards or tokens")
    page.get_by_role("button", name="Rare 1").click()
    press(page, "Done")
    page.get_by_label("Copies of Rare 1").fill("3")
    save(page)
    assert game.decks.get().cards == {"r1": 3}

    follow(page, "Cards")
    page.get_by_label("Select c1").check()
    page.get_by_label("Select c3").click(modifiers=["Shift"])
    page.locator("#bulk").get_by_label("Rarity").select_option("Rare")
    press(page, "Apply")
    expect(page.get_by_text("Edited 3 cards.")).to_be_visible()
    assert game.cards.filter(rarity__name="Rare").count() == 7
