from datetime import timedelta

import pytest
from django.utils import timezone

from boosters.stream import Stream
from collecting.editing import editing
from collecting.models import Card
from shop.buying import buy
from shop.granting import grant
from shop.models import Purchase
from shop.offers.selling import buy_offer
from shop.opening import open_sealed
from tests.support.clock import at
from tests.support.games import api_client

API = "/api/v1/games/ember"
RARITIES = [{"name": "Common", "percent": 95}, {"name": "Rare", "percent": 5}]
PACK = {"slug": "standard", "name": "Standard", "cost": 10, "size": 1}


@pytest.fixture(autouse=True)
def same_luck_every_run(monkeypatch):
    seeds = iter(range(10**6))
    monkeypatch.setattr("shop.opening.mix", lambda *parts: next(seeds).to_bytes(4))


def open_many(game, player, count):
    ids = [pack.pk for pack in buy(game, player, pack="standard", quantity=count)[1]]
    for start in range(0, count, 100):
        open_sealed(game, player, ids[start : start + 100])


def rare_drops(game):
    return api_client(game.owner).get(f"{API}/packs/standard/drop-rates/").json()["tiers"][1]


def test_takings_add_up_and_leave_out_the_creator_other_games_and_earlier_days(make_game, creator, ann, bob):
    box = {"slug": "box", "name": "Box", "cost": 25, "pack": "standard", "count": 3}
    game = make_game(starting_balance=100, packs=[PACK], boxes=[box])
    open_many(make_game(slug="other", starting_balance=500), ann, 7)
    open_many(game, ann, 3)
    open_many(game, creator, 4)
    buy(game, bob, box="box", quantity=2)
    client = api_client(creator)
    seen = client.get(f"{API}/dashboard/?days=7").json()
    totals = {"players": 2, "earned": 200, "spent": 80, "held": 120, "packs_sold": 3, "boxes_sold": 2}
    assert {key: seen[key] for key in totals} == totals
    assert (len(seen["days"]), seen["days"][-1]["spent"], seen["packs_opened"]) == (7, 80, 3)
    assert [(flow["reason"], flow["amount"]) for flow in seen["flows"]] == [
        ("starting_balance", 200),
        ("purchase", -80),
    ]
    assert [(row["name"], row["takings"]) for row in seen["sales"]] == [("Standard", 30), ("Box", 50)]

    Purchase.objects.update(created_at=timezone.now() - timedelta(days=8))
    assert [client.get(f"{API}/dashboard/?days={n}").json()["packs_sold"] for n in (7, 30)] == [0, 3]
    assert client.get(f"{API}/dashboard/?days=0").json()["code"] == "invalid"


def test_returning_players_and_sources_follow_the_games_own_days(make_game, creator, ann, bob):
    offers = [
        {"slug": "purse", "name": "Purse", "cost": 0, "goods": {"currency": {"main": 7}}},
        {"slug": "promo", "name": "Promo", "cost": 7, "goods": {"cards": {"c1": 1}}},
    ]
    game = make_game(time_zone="Asia/Tokyo", offers=offers)
    with at("2031-03-01T14:00:00+00:00"):
        buy_offer(game, ann, "purse")
        buy_offer(game, bob, "purse")
    with at("2031-03-01T16:00:00+00:00"):  # past midnight in Tokyo
        buy_offer(game, ann, "promo")
        buy_offer(game, ann, "purse")
        grant(game, bob, goods={"currency": {"main": 2}})  # he is away
        seen = api_client(creator).get(f"{API}/dashboard/?days=2").json()
    assert [list(day.values()) for day in seen["days"]] == [
        ["2031-03-01", 14, 0, 2, 0],
        ["2031-03-02", 9, 7, 0, 1],
    ]
    assert [(flow["reason"], flow["earned"], flow["spent"]) for flow in seen["flows"]] == [
        ("offer", 21, 7),
        ("grant", 2, 0),
    ]
    assert [(row["kind"], row["slug"], row["sold"]) for row in seen["sales"]] == [
        ("offer", "purse", 3),
        ("offer", "promo", 1),
    ]


def test_drop_rates_allow_for_pity(make_game, ann):
    pity = [{"tiers": ["Rare"], "within": 4}]
    game = make_game(starting_balance=10**6, rarities=RARITIES, packs=[{**PACK, "pity": pity}])
    open_many(game, ann, 400)
    rare = rare_drops(game)
    assert rare["published"] == pytest.approx(0.05)
    assert rare["published"] < rare["interval"][0] < rare["expected"] < rare["interval"][1]
    assert not rare["unusual"]


def test_each_opening_is_held_against_the_odds_of_its_day(make_game, ann):
    open_many(make_game(starting_balance=10**6, rarities=RARITIES, packs=[PACK]), ann, 100)
    open_many(game := make_game(packs=[PACK]), ann, 200)
    assert rare_drops(game)["expected"] == pytest.approx((0.05 * 100 + 0.2 * 200) / 300)


@pytest.mark.parametrize("names", [("Common", "Shiny"), ("Rare", "Common")])
def test_a_rarity_that_was_renamed_between_openings_is_one_row(make_game, ann, names):
    open_many(game := make_game(starting_balance=10**6, packs=[PACK]), ann, 100)
    with editing(game, None) as edit:
        rarities = list(game.rarities.all())
        rarities[0].name, rarities[1].name = names
        edit.save_rarities(rarities)
        edit.save(Card(code="new", name="New", rarity=rarities[1]))
    open_many(game, ann, 50)
    tiers = api_client(game.owner).get(f"{API}/packs/standard/drop-rates/").json()["tiers"]
    assert [(tier["name"], round(tier["published"], 6)) for tier in tiers] == [
        (names[0], 0.8),
        (names[1], 0.2),
    ]
    assert sum(tier["hits"] for tier in tiers) == 150
    assert not any(tier["unusual"] for tier in tiers)


def test_a_crooked_dealer_shows_up(make_game, ann, monkeypatch):
    game = make_game(starting_balance=10**6, packs=[PACK])
    fair = Stream.below
    monkeypatch.setattr(Stream, "below", lambda stream, bound: min(fair(stream, bound), fair(stream, bound)))
    open_many(game, ann, 200)
    assert rare_drops(game)["unusual"]
