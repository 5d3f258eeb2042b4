from statistics import mean

import pytest

from duel.abilities import ABILITIES
from duel.lanes import Card
from duel.loaner import COSTS, loaner_deck
from duel.stats import CURVE, Stats, card_stats, duel_stats


def test_defaults_are_varied_and_all_on_the_curve():
    defaults = [card_stats(f"card-{number}", None, None, "") for number in range(500)]
    assert {stats.cost for stats in defaults} == {1, 2, 3, 4, 5, 6}
    assert {stats.ability for stats in defaults} == {"", *ABILITIES}
    assert 2.5 < mean(stats.cost for stats in defaults) < 3.5
    for stats in defaults:
        assert stats.power + (ABILITIES[stats.ability].worth if stats.ability else 0) == CURVE[stats.cost]


@pytest.mark.parametrize(
    ("given", "stats"),
    [
        ((10, 0, "grow"), Stats(10, 0, "grow")),
        ((0, None, ""), Stats(0, 1, "")),
        ((4, None, "rally"), Stats(4, 6, "rally")),
        ((None, 7, ""), Stats(4, 7, "")),
        ((2, 2, "no such thing"), Stats(2, 2, "")),
    ],
)
def test_given_figures_are_kept_and_the_rest_fit_them(given, stats):
    assert card_stats("c", *given) == stats


def test_the_duel_caps_cost_and_rescales_a_game_that_counts_in_thousands():
    assert duel_stats("c", 10, 12, "", typical_power=4) == Stats(6, 12, "")
    assert duel_stats("c", 8, 3000, "", typical_power=1200) == Stats(6, 12, "")
    assert duel_stats("c", None, 30, "", typical_power=60) == Stats(1, 2, "")


def test_a_loaner_follows_the_curve_and_repeats_only_when_it_must():
    pool = [Card(f"c{number}", number % 6 + 1, 1) for number in range(60)]
    deck = loaner_deck(pool, "seed")
    assert sorted(card.cost for card in deck) == list(COSTS)
    assert len(set(deck)) == 12
    assert sorted(card.code for card in loaner_deck(pool[:2], "seed")) == ["c0"] * 6 + ["c1"] * 6
