from dataclasses import replace

import pytest

from balancing.forecast import running
from balancing.forecast.economy import Economy
from balancing.forecast.formula import mean_packs_to_collect
from tests.boosters.examples import catalog_of, compiled

PLAIN = Economy(price=10, craft_costs={}, per_match=4)
PITY = {"size": 1, "pity": [{"tiers": ["Rare"], "within": 30}]}


def forecast(keys, catalog, players=20, **terms):
    recipe = compiled(keys, catalog)
    return running.run_forecast(recipe, replace(PLAIN, **terms), players=players, seconds=600)


def median(result):
    return result["goals"][0]["median"]


def test_the_formula_gives_the_textbook_figures():
    assert mean_packs_to_collect([1 / 50] * 50) == pytest.approx(50 * sum(1 / n for n in range(1, 51)))
    assert mean_packs_to_collect([0.9, 0.1]) == pytest.approx(1 / 0.9 + 1 / 0.1 - 1)


def test_simulated_players_agree_with_the_coupon_collectors_formula():
    result = forecast({"size": 1}, catalog_of(Common=(75, 6), Rare=(25, 4)), players=600)
    assert [goal["rarity"] for goal in result["goals"]] == [None, "Common", "Rare"]
    for goal in result["goals"]:
        assert goal["mean_packs"] == pytest.approx(goal["formula_packs"], rel=0.06)  # three standard errors
    # Four rares at 1/16 each: by inclusion and exclusion, half have them by pack 29 and 90% by pack 57.
    rare = result["goals"][2]
    assert (rare["median"]["packs"], rare["p90"]["packs"]) == pytest.approx((29, 57), rel=0.1)
    assert result["duplicate_share"] == pytest.approx(1 - 10 / result["goals"][0]["mean_packs"])
    shares = [point["median"] for point in result["completion"]]
    assert (shares[0], shares[-1], shares) == (0, 1, sorted(shares))
    assert result["duplicates"][0] == {"packs": 1, "share": 0}


def test_pity_sets_the_pace_and_currency_becomes_matches_and_days():
    needs = median(forecast(PITY, catalog_of(Common=(100, 1), Rare=(0, 1)), starting_balance=20))
    assert needs == {"packs": 30, "currency": 300, "matches": 70, "days": 14, "crafted": 0}


def test_a_daily_cap_slows_earning_and_no_reward_never_gets_there():
    assert replace(PLAIN, daily_cap=10).matches_for(100) == 50
    assert replace(PLAIN, per_match=0).matches_for(100) is None


@pytest.mark.parametrize(("scrap", "refunded"), [(True, 28), (False, 25)])
def test_refunds_start_at_the_maximum_or_sooner_if_players_scrap(scrap, refunded):
    catalog = catalog_of(max_copies=4, refund=3, Common=(100, 1), Rare=(0, 1))
    assert median(forecast(PITY, catalog, scrap=scrap))["currency"] == 300 - 3 * refunded


def test_protection_finishes_a_playset_with_no_waste():
    keys = {"size": 1, "protect_duplicates": True}
    result = forecast(keys, catalog_of(max_copies=2, Common=(100, 9)), copies=4)
    assert (result["goals"][0]["p90"]["packs"], result["duplicate_share"]) == (18, 0)


def test_players_craft_the_last_cards_when_that_is_cheaper():
    catalog = catalog_of(Common=(100, 20))
    crafting, opening = (median(forecast({"size": 1}, catalog, craft_costs=c)) for c in ({"Common": 45}, {}))
    # With 4 missing, a pack of 10 is expected to save 4/20 of 45, which is 9.
    assert (crafting["crafted"], crafting["currency"]) == (4, 10 * crafting["packs"] + 4 * 45)
    assert crafting["currency"] < opening["currency"]
    cheap = forecast({"size": 1}, catalog, craft_costs={"Common": 2})
    assert (median(cheap)["packs"], median(cheap)["currency"], cheap["duplicates"]) == (0, 40, [])


def test_a_goal_out_of_reach_has_no_figures_but_the_formulas(monkeypatch):
    monkeypatch.setattr(running, "CARDS_PER_PLAYER", 500)
    result = forecast({"size": 1}, catalog_of(Common=("99.9999", 1), Rare=("0.0001", 1)))
    assert (result["gave_up_after"], median(result)["packs"]) == (100, None)
    assert result["goals"][0]["formula_packs"] == pytest.approx(10**6)


def test_a_pack_that_is_not_sold_is_measured_in_packs_alone():
    result = forecast(PITY, catalog_of(Common=(100, 1), Rare=(0, 1)), price=None)
    assert (median(result)["packs"], median(result)["currency"], result["completion"][-1]["packs"]) == (
        30,
        None,
        30,
    )
