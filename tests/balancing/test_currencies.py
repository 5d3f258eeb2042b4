"""The check, the forecast and the dashboard in a game with more than one currency."""

import random
from itertools import permutations
from math import prod
from types import SimpleNamespace

from balancing.exchanges import Exchange, profitable_cycles
from balancing.forecast.asking import ask
from balancing.forecast.economy import Economy
from balancing.forecast.running import run_forecast
from balancing.models import Forecast
from shop.buying import buy
from shop.granting import grant
from tests.balancing.test_checking import findings, pack, rarities
from tests.support.admin import EMBER, signed_in
from tests.support.games import api_client

DUST = {"currencies": [{"code": "dust", "name": "Dust"}], "daily_reward_cap": 50}


def test_refunds_in_another_currency_are_a_loop_only_with_a_way_back(make_game, monkeypatch):
    game = make_game(**DUST, craft_currency="dust", rarities=rarities(4, 4))
    assert findings(game) == {}
    way_back = SimpleNamespace(exchanges_in=lambda game: [Exchange("Purse", "dust", 10, {"main": 6})])
    with monkeypatch.context() as patch:
        patch.setattr("balancing.loops.feature_modules", lambda name: [way_back])
        detail = findings(game)["currency_loop"]
    assert "gold → Dust" in detail and "by 1.2 " in detail and "turns 10 gold into 20 Dust" in detail

    found = findings(make_game(**DUST, rarities=rarities(4, 4), packs=pack(currency="dust")))
    assert "costs 10 Dust" in found["certain_loop"]
    assert "costs Dust, which players get only by your grants" in found["unearned_currency"]


def test_a_cycle_is_found_exactly_when_there_is_one():
    luck, outcomes = random.Random(1), set()
    for _ in range(300):
        rates = {pair: luck.randint(1, 13) for pair in permutations("abcd", 2) if luck.random() < 0.5}
        rounds = (
            list(zip(way, way[1:] + way[:1], strict=True))
            for n in (2, 3, 4)
            for way in permutations("abcd", n)
        )
        exists = any(prod(rates.get(pair, 0) for pair in each) > 10 ** len(each) for each in rounds)
        cycles = list(profitable_cycles(Exchange("", a, 10, {b: rate}) for (a, b), rate in rates.items()))
        assert bool(cycles) == exists
        for cycle in cycles:
            assert prod(step.rate for step in cycle) > 1
            assert [step.to for step in cycle] == [step.exchange.currency for step in cycle[1:] + cycle[:1]]
        outcomes.add(exists)
    assert outcomes == {True, False}


def test_a_forecast_keeps_the_currencies_apart(make_game):
    def median(**keys):
        craftable = [each | {"craft_cost": 30} for each in rarities(10, 10)]
        game = make_game(**DUST, rarities=craftable, **keys)
        Forecast.objects.all().delete()
        asked = ask(Forecast(game=game, pack=game.pack_types.get()))
        return run_forecast(asked.pack.recipe, Economy(**asked.economy), players=41)["goals"][0]["median"]

    apart = median(craft_currency="dust", packs=pack())
    assert (apart["currency"], apart["crafted"] > 0, apart["matches"] > 0) == (
        10 * apart["packs"],
        True,
        True,
    )
    together = median(craft_currency="dust", packs=pack(currency="dust"))
    assert together == median(craft_currency="main", packs=pack(currency="main")) | {
        "matches": None,
        "days": None,
    }


def test_the_dashboard_shows_one_currency_at_a_time(make_game, creator, ann):
    game = make_game(**DUST, starting_balance=100, packs=pack(currency="dust"))
    grant(game, ann, goods={"currency": {"dust": 35}})
    buy(game, ann, pack="standard", quantity=2)
    for query, expected in (("", [100, 0, 100]), ("?currency=dust", [35, 20, 15])):
        seen = api_client(creator).get(f"/api/v1/games/ember/dashboard/{query}").json()
        assert [seen[name] for name in ("earned", "spent", "held")] == expected
        assert [(row["takings"], row["currency"]) for row in seen["sales"]] == [(20, "dust")]
    assert api_client(creator).get("/api/v1/games/ember/dashboard/?currency=gems").status_code == 400
    assert "Dust earned and spent" in signed_in(creator).get(f"{EMBER}dashboard/?currency=dust").text
