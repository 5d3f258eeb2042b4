import pytest
from django.test import Client

from collecting.access import find_game
from collecting.ledger import wallet_of
from collecting.models import Game
from collecting.templatetags.fragments import fragment
from tests.support.games import api_client
from tests.support.shopping import PACKS, SURE_GAME, give


def purse(held=5):
    return fragment("parts/purse.html", find_game("ember"), code="main", held=held)


def test_a_fragment_follows_its_values(game):
    assert 'data-held="5"' in purse(5) and 'data-held="6"' in purse(6)


@pytest.mark.parametrize("way", ["save", "save one field", "update"])
def test_a_fragment_follows_every_write_to_the_games_row(game, way):
    assert "Sparks" not in purse()
    game.currency = "Sparks"
    if way == "update":
        Game.objects.filter(pk=game.pk).update(currency="Sparks")
    else:
        game.save(update_fields=["currency"] if way == "save one field" else None)
    assert "Sparks" in purse()


def test_a_renamed_card_is_renamed_in_a_binder_that_was_seen_before(game, client, creator, ann):
    client.force_login(ann)
    binder = "/games/ember/collection/?show=missing"
    assert "Common 1" in client.get(binder).text
    api_client(creator).patch("/api/v1/games/ember/cards/c1/", {"name": "Cinder Imp"})
    page = client.get(binder).text
    assert "Cinder Imp" in page and "Common 1" not in page


def test_one_players_page_holds_nothing_of_the_player_before(make_game, ann, bob):
    game = make_game(**SURE_GAME)
    give(game, ann, 3), wallet_of(game, bob)
    pages = {}
    for player in (ann, bob):
        browser = Client()
        browser.force_login(player)
        pages[player] = browser.get(PACKS).text
    assert "pile__top" in pages[ann] and "pile__top" not in pages[bob]
    assert ">ann<" in pages[ann] and ">ann<" not in pages[bob]
