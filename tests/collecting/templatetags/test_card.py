import io

import pytest
from django.core.files.base import ContentFile
from PIL import Image
from playwright.sync_api import expect

from collecting.display import game_cards
from collecting.editing import editing
from collecting.templatetags.cards import render_card

SCRIPT = '<script>alert("x")</script>'
RED = "rgb(200, 0, 0)"


def test_every_text_on_a_card_stays_text(make_game):
    fields = dict.fromkeys(("name", "text", "flavour", "type", "set", "artist", "rarity"), SCRIPT)
    game = make_game(rarities=[{"name": SCRIPT, "percent": 100}], cards=[{"code": "c1", **fields}])
    html = render_card(game_cards(game).cards[0])
    assert "<script" not in html
    assert html.count("&lt;script&gt;") == len(fields)


@pytest.fixture
def gallery(make_game, creator, visit):
    looks = {
        "plain": {},
        "whole": {"applies_to": "card"},
        "sheen": {"sheen": True},
        "foil": {"finish": "foil"},
        "holo": {"finish": "holographic"},
        "filled": {"fill_transparent": True},
    }
    game = make_game(
        rarities=[
            {"name": name, "percent": 10 if look else 50, "colour": "#c80000", **look}
            for name, look in looks.items()
        ],
        cards=[{"code": name, "name": name, "rarity": name} for name in looks],
    )
    clear = io.BytesIO()
    Image.new("RGBA", (40, 40)).save(clear, "PNG")
    with editing(game, creator) as edit:
        card = game.cards.get(code="filled")
        card.art = ContentFile(clear.getvalue(), "clear.png")
        edit.save(card)
    return visit(None, "/games/ember/packs/standard/contents/")


def style(part, name):
    return part.evaluate("(part, name) => getComputedStyle(part).getPropertyValue(name)", name)


def test_a_card_looks_like_its_rarity(gallery):
    def part(code, name):
        return gallery.locator(f"[data-code={code}] .card__{name}")

    assert RED in style(part("plain", "frame"), "background-image")
    assert style(part("plain", "body"), "background-color") != RED
    expect(part("whole", "body")).to_have_css("background-color", RED)
    assert style(part("sheen", "frame"), "background-image") != style(
        part("plain", "frame"), "background-image"
    )
    assert style(part("plain", "art"), "background-color") != RED
    expect(part("filled", "art")).to_have_css("background-color", RED)
    expect(part("filled", "art")).to_have_js_property("naturalWidth", 40)
    assert len({style(gem, "clip-path") for gem in gallery.locator(".card .gem").all()}) == 6

    expect(part("plain", "finish")).to_have_count(0)
    for code in ("foil", "holo"):
        positions = set()
        for x in (20, 120):
            gallery.locator(f"[data-code={code}]").hover(position={"x": x, "y": 60})
            positions.add(style(part(code, "finish"), "background-position"))
        assert len(positions) == 2
