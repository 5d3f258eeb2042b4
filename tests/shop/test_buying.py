from collections import Counter

import pytest

from collecting.editing import editing
from collecting.ledger import wallet_of
from shop.granting import grant
from shop.models import Sealed
from tests.support.games import api_client

URL = "/api/v1/games/ember/purchases/"
STANDARD = {"pack": "standard"}


def outcomes(responses):
    return Counter(response.json().get("code", response.status_code) for response in responses)


def test_a_purchase_charges_and_seals(game, ann):
    grant(game, ann, currency=35)
    client = api_client(ann)
    answer = client.post(URL, STANDARD | {"quantity": 3, "expected_cost": 10})
    assert (answer.status_code, answer.json()["balance"]) == (201, 5)
    assert [(each["kind"], each["slug"]) for each in answer.json()["sealed"]] == [("pack", "standard")] * 3
    assert client.get("/api/v1/games/ember/sealed/").json()["results"] == answer.json()["sealed"]
    ledger = client.get("/api/v1/games/ember/wallet/ledger/").json()["results"]
    assert [(e["amount"], e["balance"], e["reason"]) for e in ledger] == [
        (-30, 5, "purchase"),
        (35, 35, "grant"),
    ]


def test_twenty_purchases_at_once_spend_the_money_once(game, ann, race):
    grant(game, ann, currency=10)
    clients = [api_client(ann) for _ in range(20)]
    answers = race([lambda client=client: client.post(URL, STANDARD) for client in clients])
    assert outcomes(answers) == {201: 1, "insufficient_funds": 19}
    assert (wallet_of(game, ann).balance, Sealed.objects.count()) == (0, 1)


@pytest.mark.parametrize("balance", [10, 500])
def test_a_double_click_is_charged_once(game, ann, race, balance):
    grant(game, ann, currency=balance)
    clients = [api_client(ann) for _ in range(10)]
    answers = race([lambda c=c: c.post(URL, STANDARD, HTTP_IDEMPOTENCY_KEY="click") for c in clients])
    assert outcomes(answers) == {201: 10}
    assert len({answer.content for answer in answers}) == 1
    assert (wallet_of(game, ann).balance, Sealed.objects.count()) == (balance - 10, 1)


def test_being_one_short_says_so(game, ann):
    grant(game, ann, currency=9)
    answer = api_client(ann).post(URL, STANDARD)
    assert (answer.status_code, answer["Content-Type"]) == (409, "application/problem+json")
    assert (answer.json()["code"], answer.json()["needed"]) == ("insufficient_funds", 1)
    assert "1 more" in answer.json()["detail"]


def test_nobody_pays_more_than_was_shown(game, ann):
    grant(game, ann, currency=100)
    pack = game.pack_types.get()
    pack.cost = 20
    with editing(game, game.owner) as edit:
        edit.save(pack)
    for quantity in (1, 2):
        answer = api_client(ann).post(URL, STANDARD | {"expected_cost": 10, "quantity": quantity})
        assert (answer.status_code, answer.json()["code"], answer.json()["cost"]) == (
            409,
            "price_changed",
            20,
        )
    assert wallet_of(game, ann).balance == 100


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({}, "invalid"),
        ([], "invalid"),
        ({"pack": "free", "box": "free"}, "invalid"),
        ({"pack": "free", "quantity": 0}, "invalid"),
        ({"pack": "free", "quantity": -1}, "invalid"),
        ({"pack": "free", "quantity": 1.5}, "invalid"),
        ({"pack": "free", "quantity": 10**30}, "invalid"),
        ({"pack": "prize"}, "invalid"),
        ({"pack": "missing"}, "not_found"),
        ({"box": "free"}, "not_found"),
        ({"pack": "draft"}, "pack_invalid"),
        ({"box": "drafts"}, "pack_invalid"),
        ({"pack": "free", "quantity": 4}, "inventory_full"),
    ],
)
def test_a_refused_purchase_changes_nothing(make_game, ann, body, code):
    game = make_game(
        starting_balance=50,
        inventory_slots=3,
        packs=[
            {"slug": "free", "name": "Free", "cost": 0, "size": 1},
            {"slug": "prize", "name": "Prize", "cost": None, "size": 1},
            {"slug": "draft", "name": "Draft", "cost": 1, "size": 1, "tiers": []},
        ],
        boxes=[{"slug": "drafts", "name": "Drafts", "cost": 1, "pack": "draft", "count": 2}],
    )
    assert api_client(ann).post(URL, body).json()["code"] == code
    assert (wallet_of(game, ann).balance, Sealed.objects.count()) == (50, 0)
