from pathlib import Path
from xml.etree import ElementTree

import pytest

from collecting.art.drawings import VOCABULARY, Drawing, choose, drawing_url, is_drawing
from collecting.art.keywords import hinted_words
from collecting.art.palettes import PALETTES, nearest_palette
from collecting.art.picture import paint
from collecting.art.scenes import SCENES
from collecting.art.subjects import SUBJECTS


@pytest.mark.parametrize("text", ["", "owl", "Moon OWL", "forest, owl, moon", "owl-forest-moon"])
def test_a_drawing_is_up_to_one_word_of_each_kind(text):
    assert is_drawing(text)


@pytest.mark.parametrize("text", ["owl wolf", "owl owl", "teapot", "owl <script>"])
def test_other_text_is_not_a_drawing(text):
    assert not is_drawing(text)


def test_no_word_has_two_meanings():
    words = [word for kind in VOCABULARY for word in kind]
    assert len(words) == len(set(words))


def test_seeds_alone_reach_every_subject_and_rarely_repeat():
    drawings = [choose("", f"card-{n}") for n in range(1000)]
    assert {drawing.subject for drawing in drawings} == set(SUBJECTS)
    assert len(set(drawings)) == 1000


def test_a_name_suggests_what_the_drawing_leaves_out():
    chosen = choose("", "c1", "Snow Wyrms of the Desert")
    assert (chosen.subject, chosen.scene, chosen.palette) == ("dragon", "dunes", "frost")
    assert choose("owl", "c1", "Snow Wyrm").subject == "owl"
    assert hinted_words("Кот 猫") == []


def test_a_colour_finds_its_palette():
    assert [nearest_palette(colour) for colour in ("#c02020", "#208040", "")] == ["ember", "moss", ""]


def test_every_picture_is_well_formed_and_uses_only_paints_that_it_defines():
    scenes, palettes = list(SCENES), list(PALETTES)
    for n, subject in enumerate(SUBJECTS):
        drawing = Drawing(subject, scenes[n % len(scenes)], palettes[n % len(palettes)], n)
        parts = list(ElementTree.fromstring(paint(drawing)).iter())
        used = {value[5:-1] for part in parts for value in part.attrib.values() if value.startswith("url(#")}
        assert used <= {part.get("id") for part in parts}, subject


def test_art_is_served_without_a_database_and_kept_for_ever(client):
    url = drawing_url("owl", "a seed with / and ?")
    response = client.get(url)
    assert response["Content-Type"] == "image/svg+xml"
    assert "immutable" in response["Cache-Control"]
    assert "Cookie" not in response.get("Vary", "")
    assert response.content == client.get(url).content


def test_unknown_art_is_not_found(client, db):
    assert client.get("/art/1/teapot-forest-moon-1.svg").status_code == 404


def test_the_manual_lists_every_word():
    manual = (Path(__file__).parents[3] / "docs" / "art.md").read_text()
    assert [word for kind in VOCABULARY for word in kind if f"`{word}`" not in manual] == []
