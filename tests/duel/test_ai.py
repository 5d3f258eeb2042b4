from collections import Counter
from random import Random

import pytest

from duel import ai
from duel.lanes import Card
from duel.loaner import loaner_deck
from duel.player_view import player_view
from duel.rules import apply, start
from duel.stats import card_stats
from tests.support.random_play import random_play


def default_card(code):
    stats = card_stats(code, None, None, "")
    return Card(code, stats.cost, stats.power, stats.ability)


def outcome_for_ai(number, deck):
    rng, state, seat = Random(number), start(str(number), [deck, deck]), number % 2
    while not state.result:
        state = apply(state, ai.choose(player_view(state, seat), rng))
        state = apply(state, random_play(player_view(state, 1 - seat), rng))
    return state.result.outcome(seat)


def test_the_ai_beats_random_play_in_four_games_of_five():
    pool = [default_card(f"c{number}") for number in range(60)]
    outcomes = Counter(outcome_for_ai(number, loaner_deck(pool, str(number))) for number in range(1000))
    print(outcomes)
    assert outcomes["win"] >= 800


@pytest.mark.parametrize("card", [Card("c", 0, 1, "scout"), Card("c", 6, 99_999), Card("c", 1, 0, "strike")])
def test_the_ai_plays_legally_with_odd_decks(card):
    assert outcome_for_ai(1, [card] * 40) in ("win", "lose", "draw")
    assert outcome_for_ai(2, [card]) in ("win", "lose", "draw")
