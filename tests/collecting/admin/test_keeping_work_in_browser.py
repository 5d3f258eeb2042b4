"""What a creator types is saved when they mean it, and is not lost when they do not."""

import pytest
from django import forms
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from collecting.admin.goods import GoodsField
from collecting.models import Game
from tests.collecting.admin.test_in_browser import press, save
from tests.support.admin import EMBER, picture
from tests.support.browsers import PHONE, assert_accessible, assert_fits
from tests.support.games import api_client

PASSWORD = "a long way to go 42"


@pytest.mark.slow
def test_a_pack_is_edited_through_a_search_a_sign_out_and_another_tab(visit, make_game, creator):
    creator.set_password(PASSWORD)
    creator.save()
    pack = {"slug": "a", "name": "A", "cost": 10, "size": 3, "pity": [{"tiers": ["Rare"], "within": 5}]}
    game, api = make_game(packs=[pack]), api_client(creator)
    page = visit(creator, f"{EMBER}packs/edit/a/")
    page.get_by_role("radio", name="Tiers").check()
    press(page, "One tier for each rarity")
    page.get_by_label("Tier name").last.fill("Chase")
    expect(page.get_by_role("group", name="Pity rule 1")).to_contain_text("Chase")
    page.get_by_label("Weight of Any Rare").fill("1,5")
    page.get_by_text("Wrapper art and description").click()
    page.locator("[name=art]").set_input_files(
        {"name": "a.png", "mimeType": "image/png", "buffer": picture().read()}
    )
    expect(page.locator("#odds li", has_text="Chase")).to_be_visible()
    page.get_by_text("Card by card").click()
    page.get_by_label("Find a card").fill("Rare 2")
    page.keyboard.press("Enter")
    expect(page.locator(".odds__cards li")).to_have_count(1)
    page.wait_for_function("document.getElementById('odds').ariaBusy === 'false'")
    assert "tiers" not in game.pack_types.get().composition

    Session.objects.all().delete()
    api.patch("/api/v1/games/ember/packs/a/", {"cost": 99}, format="json")
    press(page, "Save")
    page.locator("[name=login]").fill("creator")
    page.locator("[name=password]").fill(PASSWORD)
    page.keyboard.press("Enter")
    expect(page.get_by_text("the work that you had not saved")).to_be_visible()
    expect(page.get_by_label("Tier name").last).to_have_value("Chase")
    assert_accessible(page)
    assert "tiers" not in game.pack_types.get().composition
    save(page)
    saved = game.pack_types.get()
    assert (saved.cost, bool(saved.art), saved.composed.pity[0].tiers) == (99, True, ["Chase"])
    assert float(saved.composition["tiers"][1]["entries"][0]["weight"]) == 1.5

    expect(page.get_by_label("Tier name").last).to_have_value("Chase")
    api.patch("/api/v1/games/ember/packs/a/", {"size": 7}, format="json")
    page.get_by_label("Name", exact=True).fill("Mine")
    save(page)
    assert (game.pack_types.get().name, game.pack_types.get().size) == ("Mine", 7)

    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_label("Name", exact=True).fill("Second thoughts")
    page.reload()
    press(page, "Discard it")
    expect(page.get_by_label("Name", exact=True)).to_have_value("Mine")


@pytest.mark.slow
def test_keeping_deleted_rarities_gives_back_their_percentages_and_create_game_acts_once(
    visit, make_game, creator
):
    shares = {"Common": "70", "Uncommon": "22", "Rare": "7", "Mythic": "1"}
    game = make_game(rarities=[{"name": name, "percent": share} for name, share in shares.items()])
    page = visit(creator, f"{EMBER}collecting/")
    rows = dict(zip(shares, page.locator(".rarity-row").all(), strict=True))

    def delete_both():
        for name, heir in (("Mythic", "Rare"), ("Rare", "Uncommon")):
            press(page, f"Delete {name}")
            page.get_by_label("Move its cards to").select_option(label=heir)
            press(page.get_by_role("dialog"), "Delete")

    for order in (("Mythic", "Rare"), ("Rare", "Mythic")):
        delete_both()
        for name in order:
            press(rows[name], "Keep it")
        assert {name: row.get_by_label("Percentage").input_value() for name, row in rows.items()} == shares
    delete_both()
    save(page)
    assert dict(game.rarities.values_list("name", "percent")) == {
        "Common": 70_000_000,
        "Uncommon": 30_000_000,
    }
    assert game.cards.get(code="r1").rarity.name == "Uncommon"

    page.goto("/create/")
    page.get_by_label("Name").fill("Beasts")
    page.get_by_role("button", name="Create game").dblclick()
    page.wait_for_url("**/admin/games/beasts/")
    assert [made.duel_min_cards for made in Game.objects.filter(name="Beasts")] == [1]


def test_goods_are_put_together_from_currency_packs_decks_and_cards(visit, make_game, creator):
    game = make_game(decks=[{"code": "d", "name": "Starter", "cards": {"c1": 1}}])
    form = forms.Form(initial={"goods": {"cards": {"c2": 2}}})
    form.fields["goods"] = field = GoodsField(game, label="Prize")
    page = visit(creator, f"{EMBER}members/", PHONE)
    add = "html => main.append(document.createRange().createContextualFragment(html))"
    page.evaluate(add, f'<div class="field">{form["goods"].label_tag()}{form["goods"]}</div>')
    for choice in ("currency:main", "packs:standard", "decks:d"):
        page.get_by_label("Prize").select_option(choice)
    page.get_by_label("Amount of gold").fill("250")
    press(page, "Remove Standard Pack")
    press(page, "+ Cards")
    page.get_by_role("dialog").get_by_role("button", name="Rare 1").click()
    press(page, "Done")
    expect(page.get_by_label("Amount of Common 2")).to_have_value("2")
    goods = field.clean(page.locator("[name=goods]").input_value())
    assert goods == {"currency": {"main": 250}, "cards": {"c2": 2, "r1": 1}, "decks": ["d"]}
    assert_fits(page)
    assert_accessible(page)
