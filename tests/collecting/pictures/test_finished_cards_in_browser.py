import io
import json
import zipfile

import pytest
from playwright.sync_api import expect

from collecting.deckbuilding.saving import create_deck
from collecting.ledger import wallet_of
from tests.support.browsers import DESKTOP, PHONE, assert_accessible, assert_fits
from tests.support.card_pictures import LANDSCAPE, PORTRAIT, finished_card

ADMIN = "/admin/games/ember/"
MEASURES = """cards => cards.filter(card => card.checkVisibility({visibilityProperty: true})).map(card => {
  const [art, frame] = [card.querySelector('.card__art'), card.querySelector('.card__frame')];
  return [art.offsetWidth * art.getAttribute('height') / art.getAttribute('width') - art.offsetHeight,
    frame.offsetWidth - art.offsetWidth, frame.offsetHeight - art.offsetHeight,
    Math.max(0, art.offsetWidth - card.offsetWidth, art.offsetHeight - card.offsetHeight)];
})"""


def assert_whole(page, place):
    """Check that each card here is its picture: not stretched, cropped, framed or larger than its place."""
    expect(page.locator(f"{place} .card:visible").first).to_be_visible()
    expect(page.locator(f"{place} .card:not(.card--picture)")).to_have_count(0)
    errors = page.locator(f"{place} .card").evaluate_all(MEASURES)
    assert errors and all(abs(pixels) <= 2 for card in errors for pixels in card), errors
    assert_fits(page)


def upload(page, label, name, content):
    page.get_by_label(label).set_input_files({"name": name, "mimeType": "text/plain", "buffer": content})


def pictures_of(cards):
    """Zip a picture for each card. The first lies on its side, and the second has two faces."""
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for card in cards:
            size = LANDSCAPE if card is cards[0] else PORTRAIT
            archive.writestr(f"{card['id']}.jpg", finished_card(card["name"], size))
        archive.writestr(f"{cards[1]['id']}-back.jpg", finished_card("The other side"))
    return file.getvalue()


@pytest.mark.slow
def test_a_real_list_with_finished_pictures(visit, make_game, creator, ann, shared_data):
    cards = json.loads((shared_data / "pokemon-tcg/base1.json").read_bytes())[:90:9]
    game = make_game(cards=[], rarities=None, starting_balance=100)
    page = visit(creator, f"{ADMIN}import/")
    upload(page, "Card list", "base1.json", json.dumps(cards).encode())
    expect(page.get_by_label("images.large")).to_have_value("hide")
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.get_by_role("link", name="Fetch pictures")).to_be_visible()
    page.goto(f"{ADMIN}import/art/")
    upload(page, "Zip of pictures", "cards.zip", pictures_of(cards))
    expect(page.get_by_label("The picture is the whole card")).to_be_checked()
    page.get_by_role("button", name="Import", exact=True).click()
    assert_whole(page, ".showcase")

    page.goto(f"{ADMIN}card-faces/")
    upload(page, "Card back", "back.jpg", finished_card("Back"))
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".notice--success")).to_contain_text("Saved")
    assert_accessible(page)
    page.goto(f"{ADMIN}attributes/")
    page.get_by_label("Label of hp").fill("Hit points")
    page.get_by_label("Show level").uncheck()
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".notice--success")).to_contain_text("Saved")
    assert_accessible(page)

    game.refresh_from_db()
    deck = create_deck(wallet_of(game, ann))
    for width in (DESKTOP, PHONE):
        page = visit(ann, "/games/ember/packs/", width, reduced_motion="reduce")
        page.get_by_role("button", name="Buy").first.click()
        page.get_by_role("button", name="Open Standard Pack").click()
        back = page.locator(".slot .card-back").first
        assert game.card_back.name in back.evaluate("back => getComputedStyle(back, '::before').background")
        page.get_by_role("button", name="Reveal all").click()
        expect(page.locator(".slot.is-turned")).to_have_count(5)
        assert_whole(page, ".hand")

        page.goto("/games/ember/collection/")
        assert_whole(page, ".album")
        expect(page.locator(".album .card__cost")).to_have_count(0)
        sources = page.locator(".album .card__art").evaluate_all("all => all.map(art => art.src)")
        heaviest = max(len(page.request.get(source).body()) for source in sources)
        assert 36 * heaviest < 1_200_000  # which leaves 300 kB for a full page's other files
        page.get_by_text("More filters").click()
        page.get_by_label("Hit points").select_option(cards[0]["hp"])
        expect(page.locator(".album .card")).to_have_count(sum(c.get("hp") == cards[0]["hp"] for c in cards))
        page.get_by_label("Hit points").select_option("")
        page.get_by_role("link", name=cards[1]["name"]).first.click()
        details = page.get_by_role("dialog")
        expect(details.locator(".facts")).to_contain_text(f"Hit points{cards[1]['hp']}")
        for absent in ("level", "images", "In the duel"):
            expect(details.get_by_role("term").filter(has_text=absent)).to_have_count(0)
        assert_whole(page, "dialog")
        details.get_by_role("button", name="Turn over").click()
        expect(details.locator(".card__second")).to_have_js_property("naturalWidth", PORTRAIT[0])

        page.goto(f"/games/ember/decks/{deck.pk}/?show=all")
        assert_whole(page, ".pool")
        expect(page.locator(".pool .card__power.is-filled-in")).to_have_count(len(cards))

        page.goto("/games/ember/tables/")
        page.get_by_role("button", name="Open a table").click()
        page.get_by_role("button", name="Standard Pack").click()
        page.locator(".piece--pack").dblclick()
        expect(page.locator(".piece--card:visible")).to_have_count(5)
        assert_whole(page, ".piece--card")

    page.goto("/games/ember/play/")
    page.get_by_role("button", name="Play the AI").click()
    assert_whole(page, ".hand")
