import pytest

from boosters.errors import InvalidPack
from boosters.odds import odds_of, simulate
from tests.boosters.examples import GAMES, NAMES, assert_odds, expected_of, recipes_of


@pytest.mark.parametrize("game", NAMES)
def test_each_pack_gives_its_expected_odds(game):
    recipes, expected = recipes_of(game), expected_of(game)
    assert recipes.keys() == expected.keys()
    for slug, recipe in recipes.items():
        assert_odds(odds_of(recipe), expected[slug])


@pytest.mark.parametrize(
    "name",
    sorted({path.stem for path in GAMES.glob("invalid/*.yaml")} - {"misspelt-key", "rarities-short"}),
)
def test_each_invalid_pack_is_refused_as_its_file_says(name):
    named = (GAMES / f"invalid/{name}.yaml").read_text().splitlines()[0].split("names: ")[1]
    with pytest.raises(InvalidPack, match=f"^Pack “Test Pack”: .*{named}"):
        recipes_of(f"invalid/{name}")


def test_the_wish_gives_a_five_star_in_62_packs_and_never_takes_more_than_90():
    five, four = simulate(recipes_of("pity")["wish"], 80_000, "wish")["pity"]
    assert five["packs_per_hit"] == pytest.approx(62.3, abs=2)  # three standard errors
    assert 80 < five["longest_run"] <= 90
    assert four["longest_run"] == 10
