import pytest

from duel.abilities import ABILITIES
from duel.lanes import Card, Lane, land
from duel.rules import Result, judge


def card(power=2, ability="", cost=3):
    return Card("c", cost, power, ability)


def after(*turns, terrain="meadow"):
    lane = Lane(terrain)
    for turn, arrivals in enumerate(turns, start=1):
        lane = land(lane, arrivals, turn)
    return lane


@pytest.mark.parametrize(
    ("turns", "powers"),
    [
        ([([card(2, "ambush")], [card()])], ([5], [2])),
        ([([], [card()]), ([card(2, "ambush")], [])], ([2], [2])),
        ([([card(2, "ambush")], []), ([], [card()])], ([2], [2])),
        ([([card(2, "ambush")], [card(2, "guard")])], ([2], [2])),
        ([([], [card()]), ([card(2, "comeback")], [])], ([5], [2])),
        ([([card(2, "comeback")], [card(9)])], ([2], [9])),
        ([([card(1, "grow")], []), ([], []), ([], [])], ([3], [])),
        ([([card(2, "lone")], [card()])], ([5], [2])),
        ([([card(2, "lone")], []), ([card()], [])], ([2, 2], [])),
        ([([card(1, "rally"), card(1, "rally"), card(1)], [card()])], ([2, 2, 3], [2])),
        ([([card(1, "strike")], [card(3), card(4)]), ([], [])], ([1], [3, 2])),
        ([([card(1, "strike")] * 2, [card(3), card(4)])], ([1, 1], [1, 2])),
        ([([card(1, "strike")], [card(1, "strike")])], ([0], [0])),
        ([([card(1, "strike")], [card(5), card(1, "guard")])], ([1], [5, 1])),
        ([([card(1, "strike")], [])], ([1], [])),
    ],
)
def test_abilities_do_what_their_text_says_from_either_seat(turns, powers):
    lane, mirrored = after(*turns), after(*(turn[::-1] for turn in turns))
    assert (lane.powers(0), lane.powers(1)) == powers
    assert (mirrored.powers(1), mirrored.powers(0)) == powers


@pytest.mark.parametrize(
    ("terrain", "totals"), [("meadow", (6, 2)), ("peak", (8, 2)), ("thicket", (7, 2)), ("camp", (9, 2))]
)
def test_terrain_changes_power(terrain, totals):
    lane = after(([card(cost=2), card(cost=3), card(cost=4)], [card()]), terrain=terrain)
    assert (lane.total(0), lane.total(1)) == totals


@pytest.mark.parametrize("ability", ABILITIES)
def test_no_ability_works_in_the_ruins(ability):
    lane = after(([], [card(5)]), ([card(2, ability), card()], [card()]), ([], []), terrain="ruins")
    assert (lane.powers(0), lane.powers(1)) == ([2, 2], [5, 2])


def test_the_bridge_is_narrow_and_the_shore_closes():
    assert after(([card()], []), terrain="bridge").room(0, 2) == 1
    assert [Lane("shore").room(0, turn) for turn in (4, 5)] == [4, 0]


@pytest.mark.parametrize(
    ("scores", "result"),
    [
        ([(2, 1), (2, 1), (0, 50)], Result(0, "lanes")),
        ([(1, 1), (1, 1), (0, 1)], Result(1, "lanes")),
        ([(2, 1), (3, 3), (1, 5)], Result(1, "power")),
        ([(2, 1), (3, 3), (1, 2)], Result(None, "draw")),
    ],
)
def test_most_lanes_wins_then_total_power(scores, result):
    assert judge([after(([card(a)], [card(b)])) for a, b in scores]) == result
