import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image
from playwright.sync_api import expect

from collecting.editing.games import create_game
from collecting.models import Game
from tests.support.browsers import PHONE, assert_accessible, assert_fits
from tests.support.card_files import sample, zipped
from tests.support.games import cards

PAGE = "/admin/games/ember/import/"


def chosen(name, content):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}


@pytest.mark.parametrize("path", [PAGE, PAGE + "art/"])
def test_only_the_games_creator_gets_in(client, game, ann, path):
    client.force_login(ann)
    assert [client.get(path).status_code, client.post(path, {"confirm": "1"}).status_code] == [404, 404]


@pytest.mark.parametrize("size", [100, 5000])
def test_the_pages_queries_do_not_grow_with_the_game(
    client, make_game, creator, size, django_assert_max_num_queries
):
    make_game(cards=cards(size, 0))
    client.force_login(creator)
    client.get(PAGE)
    with django_assert_max_num_queries(4):
        assert client.get(PAGE).status_code == 200


def test_preview_then_confirm_without_scripts(client, game, creator):
    def post(content, **fields):
        return client.post(PAGE, {"file": SimpleUploadedFile("cards", content), **fields}, follow=True).text

    client.force_login(creator)
    assert "Row 2 has 3 cells" in post(b"name,rarity\nA,B,C\n", confirm="1")
    assert "&lt;script&gt;x" in post(b"name,rarity\n<script>x,<script>x\n")
    assert 'value="utf-8" selected' not in post("Nom\nÉpée\n".encode("cp1252"))
    assert "Tides Collector" in post(sample("forge.txt"))
    assert game.cards.count() == 12
    assert "5 cards added" in post(sample("cards.csv"), confirm="1")
    assert game.cards.count() == 17


def test_mapping_columns_then_adding_art(visit, creator):
    game = create_game(Game(owner=creator, name="Ember"))
    page = visit(creator, PAGE, PHONE)
    assert_accessible(page)
    page.get_by_label("Card list").set_input_files(
        chosen("一覧.csv", "題,級\n火,上\n水,下\n土,下\n".encode())
    )
    expect(page.get_by_role("alert")).to_contain_text("Say which column")
    page.get_by_label("Name", exact=True).select_option(label="題")
    expect(page.get_by_role("rowheader", name="No rarity")).to_be_visible()
    page.get_by_label("Rarity", exact=True).select_option(label="級")
    expect(page.get_by_role("rowheader", name="上")).to_be_visible()
    assert_accessible(page)
    assert_fits(page)
    assert not game.cards.exists()
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.get_by_text("3 cards added")).to_be_visible()
    assert game.cards.get(name="火").rarity.name == "上"

    page.goto(PAGE + "art/")
    Image.new("RGB", (20, 20)).save(picture := io.BytesIO(), "JPEG")
    page.get_by_label("Zip of pictures").set_input_files(
        chosen("art.zip", zipped({"火.jpg": picture.getvalue()}))
    )
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.get_by_text("1 picture matched 1 card; 0 skipped.", exact=True)).to_be_visible()
    assert game.cards.get(name="火").art
