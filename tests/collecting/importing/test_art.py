import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from collecting.importing import art
from collecting.importing.art import import_art
from guards.refusals import Invalid, TooLarge
from tests.support.card_files import zipped
from tests.support.games import api_client

CARDS = [
    {"code": "e1", "name": "Épée brûlée", "rarity": "Common"},
    {"code": "e2", "name": "Forest", "rarity": "Common", "number": "2"},
    {"code": "e3", "name": "Forest", "rarity": "Common", "number": "3"},
    {"code": "e4", "name": "Forest", "rarity": "Common", "number": "4"},
    {"code": "e5", "name": "Kiln Keeper", "rarity": "Rare", "number": "12"},
    {"code": "e6", "name": "Vesna", "rarity": "Rare"},
]


def picture(colour="red", size=(20, 20)):
    Image.new("RGB", size, colour).save(data := io.BytesIO(), "PNG")
    return data.getvalue()


def test_pictures_match_by_code_name_or_number(make_game):
    game = make_game(cards=CARDS)
    files = {
        "art/epee_brulee.PNG": picture(),
        "Forest.png": picture("green"),
        "E3.png": picture("blue"),
        "012 - Kiln Keeper.png": picture(),
        "kiln-keeper.png": picture(),
        "Vesna.png": picture(size=(200, 200))[:-200],
        "nobody.png": picture(),
        "notes.txt": "hello",
        ".DS_Store": "",
    }
    report = import_art(game, zipped(files), None)
    assert {match.file: match.codes for match in report.matched} == {
        "art/epee_brulee.PNG": ["e1"],
        "Forest.png": ["e2", "e4"],
        "E3.png": ["e3"],
        "012 - Kiln Keeper.png": ["e5"],
    }
    assert {skipped.file for skipped in report.skipped} == {
        "kiln-keeper.png",
        "Vesna.png",
        "nobody.png",
        "notes.txt",
    }
    assert report.cards_without_art == 1
    with game.cards.get(code="e3").art.open() as stored:
        assert Image.open(stored).getpixel((5, 5))[2] > 240


def test_too_many_pixels_are_refused_before_any_is_decoded(game, monkeypatch):
    monkeypatch.setattr(art, "MAX_MEGAPIXELS", 1)
    with pytest.raises(TooLarge, match="megapixels"):
        import_art(game, zipped({f"c{n}.png": picture(size=(1000, 1000)) for n in (1, 2)}), None)


def test_what_is_not_a_zip_is_refused(game):
    with pytest.raises(Invalid, match="not a zip"):
        import_art(game, picture(), None)


def test_rest(game, creator, ann):
    def post(who, **fields):
        file = SimpleUploadedFile("art.zip", zipped({"c1.png": picture()}))
        return api_client(who).post("/api/v1/games/ember/imports/art/", {"file": file, **fields}, "multipart")

    assert post(ann).status_code == 403
    assert post(creator, dry_run="true").json()["matched"] == [{"file": "c1.png", "codes": ["c1"]}]
    assert not game.cards.get(code="c1").art
    assert post(creator).json()["cards_without_art"] == 11
    assert game.cards.get(code="c1").art
