"""A match as JSON: its seed, decks and moves, from which every state can be replayed."""

from collections.abc import Sequence
from dataclasses import asdict
from itertools import accumulate
from typing import Any

from duel.lanes import Card
from duel.rules import Commit, Leave, Move, Play, State, apply, start

Log = dict[str, Any]


def new_log(seed: str, decks: Sequence[Sequence[Card]]) -> Log:
    return {"seed": seed, "decks": [[asdict(card) for card in deck] for deck in decks], "moves": []}


def with_move(log: Log, move: Move) -> Log:
    entry: dict[str, Any]
    if isinstance(move, Leave):
        entry = {"left": list(move.seats)}
    else:
        entry = {"seat": move.seat, "turn": move.turn, "plays": [list(play) for play in move.plays]}
    return {**log, "moves": [*log["moves"], entry]}


def history(log: Log) -> list[State]:
    """Return the opening state, and the state after each move."""
    opening = start(log["seed"], [[Card(**card) for card in deck] for deck in log["decks"]])
    return list(accumulate(map(_move, log["moves"]), apply, initial=opening))


def replay(log: Log) -> State:
    return history(log)[-1]


def _move(entry: dict[str, Any]) -> Move:
    if "left" in entry:
        return Leave(tuple(entry["left"]))
    return Commit(entry["seat"], entry["turn"], tuple(Play(*play) for play in entry["plays"]))
