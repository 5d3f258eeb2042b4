from collections import Counter

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from collecting.deckbuilding.saving import create_deck
from collecting.deckbuilding.validation import judge
from collecting.editing.edit import editing
from collecting.ledger import wallet_of
from guards.refusals import PriceChanged, Refusal
from shop.crafting.crafting import craft
from shop.crafting.scrapping import scrap, scrap_spares
from shop.models import Craft
from tests.support.binders import API, PRICED, give, standing
from tests.support.games import api_client, cards


@pytest.fixture
def game(make_game):
    return make_game(rarities=PRICED, starting_balance=100)


@pytest.fixture
def post(ann):
    client = api_client(ann)
    return lambda route, headers=None, **body: client.post(API + route, body, format="json", headers=headers)


def test_crafting_and_scrapping_go_through_the_ledger(game, ann, post):
    assert post("crafts/", card="r1", quantity=2, expected_cost=40).json() == {
        "balance": 20,
        "cards": [{"code": "r1", "name": "Rare 1", "copies": 2, "amount": -80, "owned": 2}],
    }
    assert post("scraps/", card="r1", expected_refund=5).status_code == 201

    assert standing(game, ann) == (25, {"r1": 1})
    made, scrapped = Craft.objects.order_by("id")
    entries = wallet_of(game, ann).ledger.order_by("id").values_list("reason", "amount", "source_id", "note")
    assert list(entries)[1:] == [
        ("craft", -80, made.pk, "2 × Rare 1"),
        ("scrap", 5, scrapped.pk, "1 × Rare 1"),
    ]
    history = api_client(ann).get(API + "crafts/").json()["results"]
    assert [(row["card"], row["copies"]) for row in history] == [("r1", -1), ("r1", 2)]


@pytest.mark.parametrize(
    ("route", "body", "status", "code"),
    [
        ("crafts/", {"card": "r2", "quantity": 3}, 409, "insufficient_funds"),
        ("crafts/", {"card": "r1", "quantity": 2}, 409, "max_copies"),
        ("crafts/", {"card": "c1", "quantity": 5}, 409, "max_copies"),
        ("crafts/", {"card": "c1", "expected_cost": 9}, 409, "price_changed"),
        ("crafts/", {"card": "nothing"}, 404, "not_found"),
        ("crafts/", {"card": "c1", "quantity": -1}, 400, "invalid"),
        ("scraps/", {"card": "r1", "quantity": 3}, 409, "not_owned"),
        ("scraps/", {"card": "c1"}, 409, "not_owned"),
        ("scraps/", {"card": "r1", "expected_refund": 6}, 409, "price_changed"),
        ("scraps/", {"card": "r1", "quantity": 0}, 400, "invalid"),
        ("scraps/spares/", {}, 409, "no_spares"),
    ],
)
def test_a_refusal_changes_nothing(game, ann, post, route, body, status, code):
    give(game, ann, r1=2)
    answer = post(route, **body)
    assert (answer.status_code, answer.json()["code"]) == (status, code)
    assert standing(game, ann) == (100, {"r1": 2})
    assert not Craft.objects.exists()


def test_without_prices_there_is_no_crafting(make_game, ann, post):
    give(make_game(), ann, c1=4)
    assert post("crafts/", card="c1").json()["code"] == "not_craftable"
    assert post("scraps/", card="c1").json()["code"] == "not_scrappable"
    assert post("scraps/spares/").json()["code"] == "no_spares"


def test_crafting_needs_a_slot_and_scrapping_frees_one_even_for_no_refund(make_game, ann, post):
    game = make_game(rarities=[PRICED[0] | {"refund": 0, "craft_cost": 0}, PRICED[1]], inventory_slots=2)
    give(game, ann, c1=2)
    assert post("crafts/", card="c2").json()["code"] == "inventory_full"
    assert post("scraps/", card="c1").status_code == post("crafts/", card="c2").status_code == 201
    assert standing(game, ann) == (0, {"c1": 1, "c2": 1})


def test_a_deleted_card_can_be_scrapped_but_not_crafted(game, ann, post):
    give(game, ann, r1=1)
    with editing(game, by=game.owner) as edit:
        edit.delete(game.cards.get(code="r1"))
    assert post("crafts/", card="r1").json()["code"] == "not_craftable"
    assert post("scraps/", card="r1").json()["balance"] == 105


def test_a_price_raised_after_the_game_was_read_is_not_charged(game, make_game, ann):
    craft(game, ann, "c1", expected_cost=10)
    make_game(rarities=[PRICED[0] | {"craft_cost": 11}, PRICED[1]])
    with pytest.raises(PriceChanged):
        craft(game, ann, "c1", expected_cost=10)


def test_a_request_sent_twice_counts_once(game, ann, post):
    first, second = (post("crafts/", {"Idempotency-Key": "k"}, card="c1").json() for _ in range(2))
    assert first == second
    assert standing(game, ann) == (90, {"c1": 1})


def test_case_15_scrapping_what_a_deck_needs_warns_first_with_its_name(game, ann, post):
    wallet = give(game, ann, r1=3)
    deck = create_deck(wallet, "Night Raid", {"r1": 2})
    create_deck(wallet, "Splash", {"r1": 1})
    assert post("scraps/", card="r1").status_code == 201

    warning = post("scraps/", card="r1").json()
    assert (warning["code"], warning["decks"]) == ("needed_by_deck", [{"id": deck.pk, "name": "Night Raid"}])
    assert "“Night Raid”" in warning["detail"]
    assert standing(game, ann) == (105, {"r1": 2})

    assert post("scraps/", card="r1", break_decks=True).status_code == 201
    assert [fault.code for fault in judge(wallet, deck).faults] == ["too_few", "not_owned"]


def test_case_15_spares_leave_a_full_set_and_whatever_a_deck_lists(game, ann, post):
    wallet = give(game, ann, c1=4, c2=4, c3=2, c4=4, r1=3)
    create_deck(wallet, "From when three were allowed", {"c2": 3, "c4": 4})
    listed = api_client(ann).get(API + "collection/spares/").json()
    assert [(card["code"], card["copies"]) for card in listed["cards"]] == [("r1", 1), ("c1", 2), ("c2", 1)]
    assert (listed["copies"], listed["refund"]) == (4, 8)

    assert post("scraps/spares/", expected_refund=7).json()["code"] == "price_changed"
    assert post("scraps/spares/", expected_copies=3).json()["code"] == "price_changed"
    assert post("scraps/spares/", expected_refund=8, expected_copies=4).status_code == 201
    assert standing(game, ann) == (108, {"c1": 2, "c2": 3, "c3": 2, "c4": 4, "r1": 2})


def test_scrapping_many_spares_takes_no_more_queries_than_one(make_game, ann, bob):
    game = make_game(rarities=PRICED, cards=cards(30, 1))
    give(game, ann, c1=3)
    give(game, bob, **{f"c{n}": 3 + n % 2 for n in range(1, 31)})
    craft_counts = []
    for player in (ann, bob):
        api_client(player).get(API + "binder/")
        with CaptureQueriesContext(connection) as queries:
            scrap_spares(game, player)
        craft_counts.append(len(queries))
    assert craft_counts[0] == craft_counts[1]


def test_a_server_key_cannot_craft(game):
    assert api_client(game).post(API + "crafts/?player=ann", {"card": "c1"}, format="json").status_code == 403


@pytest.mark.parametrize(
    ("act", "outcomes", "after"),
    [
        (lambda g, u: craft(g, u, "r2"), {"done": 2, "insufficient_funds": 8}, (20, {"c1": 3, "r2": 2})),
        (lambda g, u: craft(g, u, "c1"), {"done": 1, "max_copies": 9}, (90, {"c1": 4})),
        (lambda g, u: scrap(g, u, "c1"), {"done": 3, "not_owned": 7}, (103, {})),
        (scrap_spares, {"done": 1, "no_spares": 9}, (101, {"c1": 2})),
    ],
    ids=["funds", "maximum", "copies", "spares"],
)
def test_ten_at_once(race, game, ann, act, outcomes, after):
    give(game, ann, c1=3)

    def attempt():
        try:
            act(game, ann)
        except Refusal as refusal:
            return refusal.code
        return "done"

    assert Counter(race([attempt] * 10)) == outcomes
    assert standing(game, ann) == after
