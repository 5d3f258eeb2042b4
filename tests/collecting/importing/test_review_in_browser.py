import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from collecting.gamefile import pieces
from collecting.gamefile.exporting import export_game
from collecting.models import Game
from shop.granting import grant
from tests.collecting.importing.test_wizard import chosen
from tests.support.browsers import PHONE, assert_accessible, assert_fits
from tests.support.games import cards, game_file


@pytest.mark.slow
def test_a_list_and_a_game_file_are_previewed_ticked_imported_and_undone(visit, make_game, creator, ann):
    game = make_game(decks=[{"code": "d", "name": "Starter", "cards": {"c1": 1}}])
    grant(game, ann, card="c1")
    before = export_game(game)
    page = visit(creator, "/admin/games/ember/import/")
    confirm = page.get_by_role("button", name="Import", exact=True)
    content = b"id,name,rarity,cost\nc1,Common 1,Common,4\nn1,Newt,Shiny,1\n"
    page.get_by_label("Card list").set_input_files(chosen("cards.csv", content))
    expect(page.get_by_role("region", name="Cards changed")).to_contain_text("cost empty → 4")
    page.get_by_label("“Shiny” becomes").select_option("Rare")
    expect(page.get_by_role("rowheader", name="Shiny")).to_have_count(0)
    page.get_by_label("Set name").fill("Tides")
    page.get_by_label("Set name").press("Enter")
    expect(page.get_by_role("region", name="Cards changed")).to_contain_text("set empty → Tides")
    expect(page.get_by_role("status").filter(has_text="Nothing is saved yet")).to_be_visible()
    assert_accessible(page)
    confirm.click()
    expect(tick := page.get_by_label("that players hold")).to_be_focused()
    tick.check()
    confirm.dblclick()
    expect(page.get_by_text("1 card added, 1 updated")).to_be_visible()
    newt = game.cards.get(code="n1")
    assert (newt.rarity.name, newt.set) == ("Rare", "Tides")

    page.set_viewport_size({"width": PHONE, "height": 844})
    page.goto("/admin/games/ember/changes/")
    page.get_by_role("link", name="See what it changed, or undo it").click()
    page.get_by_role("link", name="Preview the undo").click()
    assert_fits(page)
    for tick in page.get_by_role("checkbox").all():
        tick.check()
    page.get_by_role("button", name="Undo", exact=True).click()
    expect(page.get_by_role("link", name="Undone. See what it changed")).to_be_visible()
    assert export_game(Game.objects.get()) == before

    page.goto("/admin/upload/")
    older = game_file(published=False, cards=cards(8, 3))
    # Padded, so that it is sent in two pieces.
    page.get_by_label("Game file").set_input_files(chosen("old.json", b" " * pieces.PIECE_BYTES + older))
    expect(page.get_by_role("region", name="Decks deleted")).to_contain_text("Starter")
    assert_fits(page)
    for words in ("Update my game", "Delete decks (1), cards (1)", "Unpublish the game"):
        page.get_by_label(words).check()
    confirm.click()
    expect(page.get_by_text("Loaded “Ember”")).to_be_visible()
    assert not Game.objects.get().published

    # A script error fails the test. Unfold listens to every file input, and expects its own widget around it.
    page.goto("/admin/games/ember/settings/")
    Image.new("RGB", (20, 20)).save(picture := io.BytesIO(), "PNG")
    page.get_by_label("Cover").first.set_input_files(chosen("cover.png", picture.getvalue()))
    expect(page.locator(".picture-input img")).to_be_visible()
