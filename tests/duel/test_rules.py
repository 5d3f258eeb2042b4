import json
from copy import deepcopy
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from duel.abilities import ABILITIES
from duel.lanes import Card, Lane
from duel.log import new_log, replay, with_move
from duel.player_view import player_view
from duel.rules import TURNS, Commit, IllegalMove, Leave, Play, apply, start, waiting_for
from tests.support.random_play import random_play

quick = settings(max_examples=60, derandomize=True, deadline=None, database=None)
cards = st.builds(
    Card, st.just("c"), st.integers(0, 6), st.integers(0, 15), st.sampled_from(["", *ABILITIES])
)
decks = st.lists(st.lists(cards, min_size=1, max_size=14), min_size=2, max_size=2)
seeds = st.integers(0, 10**9).map(str)


def played_out(seed, decks):
    """Each state of a match of random legal moves, with the log that led to it."""
    rng, state, log = Random(seed), start(seed, decks), new_log(seed, decks)
    yield state, log
    while seats := waiting_for(state):
        seat = rng.choice(seats)
        move = random_play(player_view(state, seat), rng)
        move = Leave((seat,)) if rng.random() < 0.01 else replace(move, plays=move.plays[: rng.randrange(5)])
        state, log = apply(state, move), with_move(log, move)
        yield state, log


def is_legal(state, move):
    """The rules for a commit, stated a second time."""
    if move.seat not in waiting_for(state) or move.turn != state.turn:
        return False
    player = state.players[move.seat]
    hand, energy, rooms = set(player.hand), player.energy, [x.room(move.seat, move.turn) for x in state.lanes]
    for card, lane in move.plays:
        if card not in hand or lane not in (0, 1, 2):
            return False
        hand.remove(card)
        energy -= player.deck[card].cost
        rooms[lane] -= 1
    return energy >= 0 and min(rooms) >= 0


@quick
@given(seeds, decks)
def test_any_legal_moves_end_the_match_and_lose_no_card(seed, decks):
    states = [state for state, _ in played_out(seed, decks)]
    assert len(states) <= 2 * TURNS + 1
    assert [bool(state.result) for state in states] == [False] * (len(states) - 1) + [True]
    for state in states:
        for seat, player in enumerate(state.players):
            on_board = sum(len(lane.sides[seat]) for lane in state.lanes)
            assert on_board + len({*player.hand, *player.pile}) == len(decks[seat])
            assert all(len(lane.sides[seat]) <= lane.capacity for lane in state.lanes)


@quick
@given(seeds, decks)
def test_any_illegal_move_is_refused_and_changes_nothing(seed, decks):
    rng = Random(seed)
    for state, _ in played_out(seed, decks):
        before = deepcopy(state)
        for _ in range(25):
            seat = rng.choice([0, 1, 0, 1, 0, 1, -1, 2])
            near = [*state.players[seat % 2].hand * 4, *state.players[seat % 2].pile[:1], -1, 99]
            plays = [
                Play(rng.choice(near), rng.choice([0, 1, 2] * 4 + [-1, 3])) for _ in range(rng.randrange(4))
            ]
            move = Commit(seat, state.turn + rng.choice([0] * 8 + [-1, 1]), tuple(plays))
            if is_legal(state, move):
                assert apply(state, move) != state
            else:
                with pytest.raises(IllegalMove):
                    apply(state, move)
        assert state == before


@quick
@given(seeds, decks)
def test_a_match_replays_from_its_log(seed, decks):
    for state, log in played_out(seed, decks):
        assert replay(json.loads(json.dumps(log))) == state


@quick
@given(seeds, decks)
def test_a_seat_sees_the_same_whatever_the_hidden_cards_are(seed, decks):
    for state, _ in played_out(seed, decks):
        own, rival = state.players
        other_rival = replace(
            rival,
            deck=(Card("secret", 1, 1),) * len(rival.deck),
            hand=(0,) * len(rival.hand),
            pile=(0,) * len(rival.pile),
            committed=None if rival.committed is None else (Play(0, 0),),
        )
        other = replace(state, players=(replace(own, pile=own.pile[::-1]), other_rival))
        assert player_view(other, 0) == player_view(state, 0)


def opening(card, terrain="meadow"):
    return replace(start("seed", [[card] * 12] * 2), lanes=(Lane(terrain),) * 3)


def take_turn(state, count):
    plays = tuple(Play(card, 0) for card in state.players[0].hand[:count])
    return apply(apply(state, Commit(0, state.turn, plays)), Commit(1, state.turn))


@pytest.mark.parametrize(
    ("ability", "terrain", "energy", "hand"),
    [("", "meadow", 2, 4), ("surge", "meadow", 3, 4), ("scout", "meadow", 2, 5), ("surge", "ruins", 2, 4)],
)
def test_the_next_turn_brings_energy_and_a_card(ability, terrain, energy, hand):
    player = take_turn(opening(Card("c", 1, 1, ability), terrain), 1).players[0]
    assert (player.energy, len(player.hand)) == (energy, hand)


def test_only_one_unspent_energy_is_saved():
    assert take_turn(take_turn(opening(Card("c", 1, 1)), 0), 0).players[0].energy == 4


def test_a_full_lane_refuses_a_card():
    with pytest.raises(IllegalMove, match="The Bridge has no room"):
        take_turn(opening(Card("c", 0, 1), "bridge"), 3)


def test_the_opening_hand_holds_the_cheapest_card():
    deck = [Card("dear", 6, 12)] * 11 + [Card("cheap", 1, 2)]
    hands = {start(str(seed), [deck, deck]).players[0].hand for seed in range(30)}
    assert len(hands) > 20
    assert all(11 in hand for hand in hands)


@pytest.mark.parametrize(("seats", "outcomes"), [((0,), ["lose", "win"]), ((0, 1), ["lose", "lose"])])
def test_whoever_leaves_loses(seats, outcomes):
    result = apply(opening(Card("c", 1, 1)), Leave(seats)).result
    assert [result.outcome(0), result.outcome(1)] == outcomes
