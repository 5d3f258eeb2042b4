import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from collecting import holdings
from collecting.binder.wishing import wish
from collecting.deckbuilding.saving import create_deck
from collecting.display import game_cards
from collecting.ledger import wallet_of
from tests.support.binders import PRICED, give
from tests.support.games import cards

QUERIES = {
    "collection/": 6,
    "collection/?q=rare&show=owned&sort=name": 6,
    "collection/sets/": 5,
    "collection/wishlist/": 8,
    "collection/crafting/": 6,
    "collection/cards/c1/": 9,
    "decks/": 6,
    "decks/{deck}/": 7,
}


def pages_of(deck):
    return {path: "/games/ember/" + path.format(deck=deck.pk) for path in QUERIES}


@pytest.mark.parametrize("size", [100, 5000])
def test_query_counts(make_game, ann, client, size):
    listed = [card | {"set": f"Set {n // 50}"} for n, card in enumerate(cards(size - 20, 20))]
    game = make_game(cards=listed, rarities=PRICED)
    wallet = wallet_of(game, ann)
    holdings.add_copies(wallet, {face.id: 3 for face in game_cards(game).cards[::2]})
    for n in range(1, size // 500 + 2):
        wish(wallet, f"r{n + 1}")
        deck = create_deck(wallet, cards={f"c{n}": 2, f"r{n}": 1})
    client.force_login(ann)

    counts = {}
    for path, url in pages_of(deck).items():
        client.get(url)
        with CaptureQueriesContext(connection) as queries:
            answer = client.get(url)
        assert answer.status_code == 200
        assert answer.text.count("card__frame") <= 40
        counts[path] = len(queries)
    assert counts == QUERIES


def test_names_are_text_on_every_page(make_game, ann, client):
    hostile = "<script>alert(1)</script>"
    rarities = [PRICED[0] | {"name": hostile, "percent": 100}]
    card = {"code": "c1", "name": hostile, "rarity": hostile, "set": hostile}
    pack = {"slug": "p", "name": hostile, "cost": 1}
    game = make_game(cards=[card, card | {"code": "c2", "set": ""}], rarities=rarities, packs=[pack])
    wallet = give(game, ann, c1=4)
    wish(wallet, "c2")
    deck = create_deck(wallet, hostile, {"c1": 3})
    client.force_login(ann)
    for url in pages_of(deck).values():
        page = client.get(url).text
        assert "<script>alert" not in page
        assert "&lt;script&gt;alert" in page, url


def test_every_page_serves_a_game_with_no_cards_and_asks_visitors_to_sign_in(make_game, ann, client):
    deck = create_deck(wallet_of(make_game(cards=[], packs=[]), ann))
    pages = pages_of(deck)
    del pages["collection/cards/c1/"], pages["decks/"]
    assert {client.get(url).status_code for url in pages.values()} == {302}
    client.force_login(ann)
    for url in pages.values():
        assert 'class="empty"' in client.get(url).text, url


def test_another_players_deck_and_an_unknown_card_are_not_found(game, ann, bob, client):
    deck = create_deck(wallet_of(game, bob))
    client.force_login(ann)
    for path in (f"decks/{deck.pk}/", f"decks/{10**30}/", "collection/cards/nothing/"):
        assert client.get("/games/ember/" + path).status_code == 404
