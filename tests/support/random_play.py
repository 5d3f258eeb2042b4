from duel.rules import Commit, Play


def random_play(seen, rng):
    """Random cards in random lanes, until nothing more can be paid for. It never passes by choice."""
    energy, rooms, plays = seen.own.energy, [lane.room(seen.seat, seen.turn) for lane in seen.lanes], []
    for number, card in rng.sample(list(seen.hand.items()), len(seen.hand)):
        if card.cost <= energy and any(rooms):
            lane = rng.choice([index for index, room in enumerate(rooms) if room])
            energy -= card.cost
            rooms[lane] -= 1
            plays.append(Play(number, lane))
    return Commit(seen.seat, seen.turn, tuple(plays))
