"""The AI. It sees only a `PlayerView`, and picks the plays most likely to end with two lanes won."""

from functools import cache
from math import erf, sqrt
from random import Random

from duel.lanes import Lane, land
from duel.player_view import PlayerView
from duel.rules import SAVED_ENERGY, TURNS, Commit, Play

# About how much power one energy buys.
POWER_PER_ENERGY = 1.75
# Plans kept while searching. An ordinary hand has fewer; a hand of free cards has 250,000.
BEAM = 300
# Plans within this chance of the best one are all played, so that the AI cannot be read by rote.
WHIM = 0.004

Plan = tuple[tuple[int, ...], ...]  # the cards sent to each lane


def choose(seen: PlayerView, rng: Random) -> Commit:
    @cache
    def chance(index: int, cards: tuple[int, ...]) -> float:
        return _lane_chance(seen, seen.lanes[index], cards)

    def promise(entry: tuple[Plan, int]) -> float:
        plan, energy = entry
        a, b, c = (chance(index, cards) for index, cards in enumerate(plan))
        saved = min(energy, SAVED_ENERGY) if seen.turn < TURNS else 0
        return a * b + a * c + b * c - 2 * a * b * c + 0.015 * saved

    rooms = [lane.room(seen.seat, seen.turn) for lane in seen.lanes]
    plans: list[tuple[Plan, int]] = [(((), (), ()), seen.own.energy)]
    for number, card in seen.hand.items():
        plans += [
            ((*plan[:index], (*plan[index], number), *plan[index + 1 :]), energy - card.cost)
            for plan, energy in plans
            if card.cost <= energy
            for index, room in enumerate(rooms)
            if len(plan[index]) < room
        ]
        if len(plans) > BEAM:
            plans = sorted(plans, key=promise, reverse=True)[:BEAM]
    whim = WHIM if seen.turn < TURNS else 0
    best, _ = max(plans, key=lambda entry: promise(entry) + whim * rng.random())
    plays = tuple(Play(card, index) for index, cards in enumerate(best) for card in cards)
    return Commit(seen.seat, seen.turn, plays)


def _lane_chance(seen: PlayerView, lane: Lane, numbers: tuple[int, ...]) -> float:
    """Return the chance to hold this lane at the end, having played these cards in it now."""
    seat, rival, turn = seen.seat, 1 - seen.seat, seen.turn
    cards = [seen.hand[number] for number in numbers]
    after = land(lane, [cards, []] if seat == 0 else [[], cards], turn)
    lead = after.lead(seat) + _still_to_come(after, seat, turn) - _still_to_come(after, rival, turn)
    later = range(turn + 1, TURNS + 1)
    own = [energy for energy in later if after.room(seat, energy)][-after.room(seat, turn) :]
    rivals = [energy for energy in later if lane.room(rival, energy)]
    share = 1 / max(sum(bool(each.room(rival, turn)) for each in seen.lanes), 1)
    now = seen.rival.energy * POWER_PER_ENERGY if lane.room(rival, turn) else 0
    lead += (sum(own) - sum(rivals)) * POWER_PER_ENERGY / 3 - now * share
    variance = 1 + now**2 * 0.2 + sum((energy * POWER_PER_ENERGY) ** 2 for energy in own + rivals) * 0.15
    return (1 + erf(lead / sqrt(2 * variance))) / 2


def _still_to_come(lane: Lane, seat: int, turn: int) -> float:
    """Return the power that abilities are likely to add, or to give back, after this turn's reveal."""
    later = TURNS - turn
    power = 0.0
    for piece in lane.sides[seat]:
        ability = lane.ability(piece.card)
        if ability == "grow":
            power += later
        elif ability == "lone" and len(lane.sides[seat]) == 1:
            power -= 0.4 * later
        elif ability == "rally":
            power += 0.3 * min(later, lane.room(seat, turn))
        elif piece.turn == turn and ability == "ambush":
            power += 1.2 if lane.room(1 - seat, turn) else 0
        elif piece.turn == turn and ability in ("scout", "surge") and later:
            power += 1.2
    return power
