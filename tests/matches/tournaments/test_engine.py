"""The plain rules of passing, clocks, bots and pairing."""

from collections import Counter
from fractions import Fraction
from itertools import permutations
from random import Random

import pytest

from matches.tournaments.engine import bots, swiss
from matches.tournaments.engine import draft as rules
from matches.tournaments.engine.bots import Card
from matches.tournaments.engine.clock import AWAY_SECONDS, Clock
from matches.tournaments.engine.swiss import Result


def clock(now, seconds=30):
    return Clock(seconds, now, lambda since: now - since)


def new_draft(is_bot, sizes=(4, 4, 4)):
    packs = [
        [[Card(f"{seat}.{pack}.{n}") for n in range(size)] for pack, size in enumerate(sizes)]
        for seat in range(len(is_bot))
    ]
    return rules.new_draft("seed", packs, is_bot, 0)


def pick_first(draft, place, now=0):
    seat = draft.seats[place]
    rules.pick(draft, place, seat.pick_number, seat.queue[0].cards[0], now)


def play_at_random(seed):
    """Run a draft of uneven packs through picks, late clicks, marks, time-outs, pauses, drops and returns."""
    random, now = Random(seed), 0
    count, rounds = random.randint(2, 16), random.randint(1, 3)
    players = random.sample(range(count), random.randint(1, count))
    cards = [Card(str(number), random.random(), (random.choice("abc"),)) for number in range(30)]
    packs = [[random.choices(cards, k=random.randint(0, 6)) for _ in range(rounds)] for _ in range(count)]
    draft = rules.new_draft(str(seed), packs, [place not in players for place in range(count)], now)
    for _step in range(20_000):
        if draft.is_over:
            return draft, packs
        seat = draft.seats[place := random.choice(players)]
        move = random.choice(["pick"] * 4 + ["late", "mark", "wait", "wait", "pause", "drop", "back", "back"])
        if move == "wait":
            clock(now := now + random.choice([1, 6, 31])).pick_for_the_late(draft)
        elif move == "pause":
            clock(now).set_paused(draft, not draft.paused)
        elif move == "drop":
            rules.hand_to_bot(draft, place, now)
        elif move == "back":
            rules.come_back(draft, place)
        elif seat.queue and move == "late":
            with pytest.raises(rules.StalePick):
                rules.pick(draft, place, seat.pick_number - 1, seat.queue[0].cards[0], now)
        elif seat.queue and move == "mark":
            rules.mark(draft, place, seat.pick_number, random.choice(seat.queue[0].cards))
        elif seat.queue and not draft.paused:
            rules.pick(draft, place, seat.pick_number, random.choice(seat.queue[0].cards), now)
    raise AssertionError(f"Draft {seed} did not end.")


def test_any_draft_ends_with_every_dealt_card_in_exactly_one_pool():
    ways = set()
    for seed in range(150):
        draft, packs = play_at_random(seed)
        picks = [made for seat in draft.seats for made in seat.picks]
        assert sorted(made.card for made in picks) == list(range(len(draft.cards))), seed
        dealt = Counter(card for own in packs for pack in own for card in pack)
        assert Counter(draft.cards[made.card] for made in picks) == dealt, seed
        assert all(made.card in made.offered for made in picks), seed
        ways |= {made.by for made in picks}
    assert ways == {"player", "mark", "clock", "bot"}
    assert play_at_random(7) == play_at_random(7)


def test_packs_go_left_right_left_and_queue_behind_a_slow_player():
    draft = new_draft([False] * 4)
    for place in (1, 2, 3, 2, 3, 3):
        pick_first(draft, place)
    assert [len(seat.queue) for seat in draft.seats] == [4, 0, 0, 0]
    while not draft.is_over:
        pick_first(draft, next(place for place, seat in enumerate(draft.seats) if seat.queue))
    opened_by = [draft.cards[made.card].code[0] for made in draft.seats[0].picks]
    assert "".join(opened_by) == "0321" + "0123" + "0321"


def test_the_clock_takes_the_marked_card_and_stops_for_a_pause():
    draft = new_draft([False, True])
    seat = draft.seats[0]
    rules.mark(draft, 0, 1, 2)
    clock(20).set_paused(draft, True)
    clock(500).pick_for_the_late(draft)
    clock(900).set_paused(draft, False)
    clock(909).pick_for_the_late(draft)
    assert not seat.picks and clock(909).seconds_left(draft, seat) == 1
    clock(910).pick_for_the_late(draft)
    assert [(made.card, made.by) for made in seat.picks] == [(2, "mark")]
    assert seat.marked is None and clock(910).seconds_left(draft, seat) == 30
    assert clock(10**6, seconds=None).seconds_left(draft, seat) is None


def test_an_absent_player_gets_a_short_clock_only_while_another_waits():
    for other_is_bot, expected in (False, AWAY_SECONDS), (True, 30):
        draft = new_draft([False, other_is_bot], sizes=[9])
        for now in (30, 60):
            while draft.seats[1].queue:
                pick_first(draft, 1, now - 30)
            clock(now).pick_for_the_late(draft)
        assert clock(60).seconds_left(draft, draft.seats[0]) == expected
        rules.come_back(draft, 0)
        assert clock(60).seconds_left(draft, draft.seats[0]) == 30


def test_a_bot_takes_the_best_card_at_first_and_then_keeps_to_its_colours():
    rare, common = (
        Card("rare", bots.strength(1, 3, 3), ("red",)),
        Card("c", bots.strength(0, 3, 3), ("blue",)),
    )
    assert bots.strength(0, 2, 5) > bots.strength(0, 5, 2)
    assert bots.choose([common, rare], [], Random(1)) == 1
    pool = [common, Card("g", 1, ("green",))] * 6
    assert bots.choose([common, rare], pool, Random(1)) == 0
    basics = [Card(colour, 0, (colour,)) for colour in ("red", "blue", "green")]
    assert bots.fill_deck([], [*pool, rare], basics, 20) == {"c": 6, "g": 6, "blue": 4, "green": 4}


def rematches(tables, results):
    met = {frozenset(result[:2]) for result in results}
    return sum(frozenset(table) in met for table in tables if table[1] is not None)


def every_fair_pairing(players, results):
    had_bye = {result.first for result in results if result.second is None}
    for order in permutations(players):
        if len(order) % 2 == 0 or order[-1] not in had_bye:
            yield list(zip(order[::2], [*order[1::2], None], strict=False))


@pytest.mark.parametrize("count", range(2, 17))
def test_pairings_hold_through_draws_and_drops(count):
    for seed in range(6):
        random, playing, results = Random(seed), list(range(count)), []
        for number in range(swiss.rounds_for(count) + seed % 3):
            tables = swiss.pair(playing, results, f"{seed}:{number}")
            byes = [result.first for result in results if result.second is None]
            if not tables:
                assert len(playing) < 2 or (len(playing) % 2 and set(playing) <= set(byes))
                break
            assert sorted(each for table in tables for each in table if each is not None) == playing
            bye = [first for first, second in tables if second is None]
            assert len(bye) == len(playing) % 2 and not set(bye) & set(byes)
            if again := rematches(tables, results):
                assert len(playing) <= 8
                assert again == min(
                    rematches(other, results) for other in every_fair_pairing(playing, results)
                )
            for first, second in tables:
                winner = first if second is None else random.choice([first, second, first, second, None])
                results.append(Result(first, second, winner))
            if random.random() < 0.3:
                playing.remove(random.choice(playing))


@pytest.mark.parametrize("count", [4, 8, 16])
def test_equal_points_meet_and_leave_one_player_unbeaten(count):
    results = []
    for number in range(swiss.rounds_for(count)):
        points = {row.player: row.points for row in swiss.standings(range(count), results)}
        tables = swiss.pair(range(count), results, str(number))
        assert tables == swiss.pair(range(count), results, str(number))
        assert all(points[first] == points[second] for first, second in tables)
        results += [Result(first, second, second) for first, second in tables]
    assert [row.losses for row in swiss.standings(range(count), results)].count(0) == 1


def test_standings_break_ties_by_the_opponents_win_percentage_of_at_least_a_third():
    results = [Result(0, 1, 0), Result(2, 3, 2), Result(4, None, 4)]
    results += [Result(0, 2, None), Result(4, 1, 1), Result(3, None, 3)]
    rows = [(row.player, row.points, row.opponents_win_rate) for row in swiss.standings(range(5), results)]
    level = Fraction(7, 12)  # players 0 and 2 are parted by their opponents' opponents
    assert rows == [
        (2, 4, level),
        (0, 4, level),
        (3, 3, Fraction(2, 3)),
        (1, 3, level),
        (4, 3, Fraction(1, 2)),
    ]
    assert swiss.standings([0, 1], [Result(0, 1, 1)])[0] == (1, 3, 1, 0, 0, Fraction(1, 3))
