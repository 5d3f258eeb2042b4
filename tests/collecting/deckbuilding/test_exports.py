import base64
import io
import re
from xml.etree import ElementTree

import pytest
from django.test import Client
from PIL import Image

from collecting.deckbuilding.saving import create_deck
from collecting.editing import editing
from collecting.ledger import wallet_of
from tests.support.binders import API
from tests.support.games import api_client


def picture(colour, size):
    Image.new("RGB", size, colour).save(png := io.BytesIO(), "PNG")
    return f"data:image/png;base64,{base64.b64encode(png.getvalue()).decode()}"


@pytest.fixture
def game(make_game, creator):
    game = make_game(
        published=False,
        cards=[
            {"code": "owl", "name": "Owl <&> Ash", "rarity": "Rare", "text": "Fly.\x0b " * 300, "cost": 2},
            {"code": "twin", "name": "Owl <&> Ash", "rarity": "Common", "attributes": {"2nd Hit": [1, 2]}},
            {"code": "art", "name": "Сова 梟", "rarity": "Common", "art": picture("red", (90, 60))},
            {"code": "whole", "name": "Whole", "rarity": "Common", "art": picture("lime", (70, 50))},
            {"code": "foil", "name": "Owl <&> Ash", "rarity": "Rare"},
        ],
    )
    with editing(game, creator) as edit:
        game.sideboard_size = 2
        edit.save(game)
        game.cards.filter(code="whole").update(card_face="image", back_art=game.cards.get(code="art").art)
        owl = game.cards.get(code="owl")
        game.cards.filter(code="foil").update(variant_of=owl, variant="Foil", finish="foil")
    return game


@pytest.fixture
def deck(game, creator):
    cards = {"owl": 2, "twin": 1, "foil": 1, "art": 1}
    return (
        f"{API}player-decks/{create_deck(wallet_of(game, creator), 'Night & Day', cards, {'whole': 1}).pk}/"
    )


def load(url):
    """Fetch a picture as another program does, without signing in."""
    assert re.fullmatch(r"http://testserver/\S+\.jpg", url)
    answer = Client().get(url)
    assert (answer.status_code, answer["Content-Type"]) == (200, "image/jpeg")
    return Image.open(io.BytesIO(answer.content), formats=["JPEG"])


def is_near(pixel, colour):
    return all(abs(one - other) < 12 for one, other in zip(pixel, colour, strict=True))


def test_a_tabletop_simulator_deck_has_a_picture_for_every_card(deck, creator):
    answer = api_client(creator).get(f"{deck}tabletop-simulator/")
    assert answer["Content-Disposition"] == 'attachment; filename="night-day.json"'
    main, side = answer.json()["ObjectStates"]
    assert main["DeckIDs"] == [card["CardID"] for card in main["ContainedObjects"]]
    assert len(main["DeckIDs"]) == 5 and {str(id // 100) for id in main["DeckIDs"]} == set(main["CustomDeck"])
    art, foil, owl, _twin = (load(sheet["FaceURL"]) for sheet in main["CustomDeck"].values())
    assert art.size == owl.size == load(main["CustomDeck"]["1"]["BackURL"]).size == (750, 1050)
    assert is_near(art.getpixel((375, 300)), (255, 0, 0))
    assert len(owl.crop((200, 100, 550, 550)).getcolors(10**6)) > 1000  # the drawing
    assert foil.tobytes() != owl.tobytes()
    # A pile of one is a card. This one is a whole picture, with a second face.
    [front], [second] = (each["CustomDeck"].values() for each in (side, side["States"]["2"]))
    assert (side["Name"], load(front["FaceURL"]).size) == ("CardCustom", (70, 50))
    assert is_near(load(second["FaceURL"]).getpixel((5, 5)), (255, 0, 0))


def test_a_cod_names_printings_that_the_card_database_has(deck, creator):
    client = api_client(creator)
    cod, database = (ElementTree.fromstring(client.get(f"{at}cockatrice/").content) for at in (deck, API))
    cards = {card.findtext("name"): card for card in database.iterfind("cards/card")}
    assert list(cards) == ["Owl <&> Ash", "Owl <&> Ash (twin)", "Сова 梟", "Whole"]
    assert [part.tag for part in cards["Owl <&> Ash"]] == ["name", "text", "prop", "set", "set", "tablerow"]
    assert cards["Owl <&> Ash (twin)"].findtext("prop/_2nd_hit") == "1, 2"
    sizes = {zone.get("name"): sum(int(card.get("number")) for card in zone) for zone in cod.iter("zone")}
    assert (cod.findtext("deckname"), sizes) == ("Night & Day", {"main": 5, "side": 1})
    sets = {each.text for each in database.iterfind("sets/set/name")}
    for line in cod.iter("card"):
        printing = cards[line.get("name")].find(f"set[@uuid='{line.get('uuid')}']")
        assert printing.text == line.get("setShortName") and printing.text in sets
        load(printing.get("picurl"))


def test_a_picture_needs_its_signature_and_outlives_an_edit(game, creator, ann):
    def owl_url():
        database = ElementTree.fromstring(api_client(creator).get(f"{API}cockatrice/").content)
        return database.find("cards/card/set").get("picurl")

    url, owl, twin = owl_url(), *game.cards.all()[:2]
    before = load(url).tobytes()
    assert Client().get(url.replace(f"-{owl.pk}.", f"-{twin.pk}.")).status_code == 404
    assert api_client(ann).get(f"{API}cockatrice/").status_code == 404
    with editing(game, creator) as edit:
        owl.name = "Barn Owl"
        edit.save(owl)
    assert owl_url() != url and load(url).tobytes() != before
