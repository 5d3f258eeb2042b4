import pytest

from boosters.composition import Composition
from boosters.wording import figure, one_in, percent, pity_sentence, slots_summary, tier_amounts
from tests.boosters.examples import recipes_of


def test_figures_read_well_and_never_overpromise():
    assert [percent(p) for p in (0.125, 1, 0.99999999, 2e-9)] == ["12.5%", "100%", ">99.99%", "0.0000002%"]
    assert [one_in(p) for p in (0.125, 1 / 5988, 0.7, 0)] == ["1 in 8", "1 in 5,988", "", ""]
    assert [figure(n) for n in (10.0, 0.0083333, 123456.7)] == ["10", "0.008333", "123,457"]


@pytest.mark.parametrize(
    ("keys", "summary"),
    [
        ({"size": 14, "tiers": [{"name": "A", "always": 13}, {"name": "B"}]}, "13 fixed + 1 rolled"),
        ({"size": 6, "tiers": [{"name": "A", "between": [1, 2]}]}, "1–2 fixed + 4–5 rolled"),
        ({"size": 2, "tiers": [{"name": "A", "always": 3}]}, "3 fixed: 1 too many"),
        ({"size": 5, "fixed": {"A": 4}}, "4 fixed: 1 too few"),
        ({"layouts": [{"slots": [{"tier": "A", "count": n}]} for n in (5, 6)]}, "2 layouts of 5–6"),
        ({}, "5 rolled"),
    ],
)
def test_the_editor_header(keys, summary):
    assert slots_summary(Composition.model_validate(keys)) == summary


def test_guaranteed_tiers_show_amounts_and_rolled_ones_the_percentage_typed():
    assert tier_amounts(recipes_of("tiers")["booster"]) == ["10 per pack", "3 per pack", "87.5%", "12.5%"]
    assert tier_amounts(recipes_of("chance-and-fixed")["standard"])[2] == "7.499999%"
    assert tier_amounts(recipes_of("layouts")["printed"])[::3] == [
        "9–10 per pack",
        "0.225 per pack on average",
    ]


def test_pity_in_plain_words():
    assert pity_sentence(recipes_of("pity")["wish"].pity[0]) == (
        "You get at least one Five card in every 90 packs. "
        "From pack 74 of a run with no Five card, each pack adds 6 percentage points to the chance of one."
    )
