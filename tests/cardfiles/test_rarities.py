from hypothesis import given, settings
from hypothesis import strategies as st

from cardfiles.rarities import propose


def test_usual_names_are_ranked_whatever_their_counts():
    lines = propose({"Legendary": 30, "No rarity": 5, "Rare": 40, "Common": 10, "Uncommon": 20})
    assert [(line["name"], line["reveal"]) for line in lines] == [
        ("Common", "normal"),
        ("Uncommon", "normal"),
        ("Rare", "special"),
        ("Legendary", "epic"),
        ("No rarity", "normal"),
    ]
    assert lines[-1]["percent"] == 0
    assert len({line["colour"] for line in lines[:4]}) == 4


def test_other_names_are_ranked_by_how_few_cards_they_have():
    assert [line["name"] for line in propose({"Moon": 3, "Pebble": 50, "River": 12})] == [
        "Pebble",
        "River",
        "Moon",
    ]


def test_no_rarity_gets_everything_when_it_is_alone():
    assert [line["percent"] for line in propose({"No rarity": 3})] == [100]


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.lists(st.integers(1, 1000), min_size=1, max_size=100))
def test_percentages_total_100_and_none_is_zero(counts):
    percents = [line["percent"] for line in propose({f"Level {i}": n for i, n in enumerate(counts)})]
    assert sum(percents) == 100
    assert min(percents) > 0


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.lists(st.integers(1, 300), min_size=5, max_size=5))
def test_a_rarer_rarity_is_never_dealt_more_often(counts):
    names = ["Common", "Uncommon", "Rare", "Epic", "Legendary"]
    percents = [line["percent"] for line in propose(dict(zip(names, counts, strict=True)))]
    assert percents == sorted(percents, reverse=True)


def test_a_few_basic_lands_do_not_hold_the_commons_down():
    percents = {line["name"]: line["percent"] for line in propose({"Land": 5, "Common": 100, "Rare": 50})}
    assert percents["Common"] > 60
