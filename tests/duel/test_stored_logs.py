"""A duel is stored as its log alone, so the rules must go on replaying old logs to the same end."""

import json
from dataclasses import asdict
from hashlib import sha256
from random import Random

from duel.lanes import Card
from duel.log import new_log, replay, with_move
from duel.player_view import player_view
from tests.support.random_play import random_play

ABILITIES = ["", "ambush", "comeback", "grow", "guard", "lone", "rally", "scout", "strike", "surge"]


def played(seed):
    dice = Random(seed)
    decks = [
        [Card(f"c{n}", n % 6 + 1, dice.randint(1, 9), dice.choice(ABILITIES)) for n in range(12)]
        for _ in "ab"
    ]
    log = new_log(str(seed), decks)
    for seat in (0, 1) * 6:
        log = with_move(log, random_play(player_view(replay(log), seat), dice))
    state = replay(json.loads(json.dumps(log)))
    return asdict(state.result), [[lane.total(seat) for seat in (0, 1)] for lane in state.lanes]


def test_released_logs_end_as_they_did():
    """If this fails, the change needs a rules version in new logs; those without one are of these rules."""
    endings = json.dumps([played(seed) for seed in range(60)])
    assert sha256(endings.encode()).hexdigest()[:16] == "fd21165004c1b1d0"
