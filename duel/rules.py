"""The duel as a state machine: `start` makes a state, and `apply` gives the state after a move."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from hashlib import sha256
from typing import NamedTuple, TypeVar

from duel.lanes import SEATS, Card, Lane, land
from duel.terrains import TERRAINS

LANES = 3
TURNS = 6
OPENING_HAND = 4
SAVED_ENERGY = 1

T = TypeVar("T")


class IllegalMove(Exception):
    """The message is a sentence for the player."""


class Play(NamedTuple):
    card: int  # its place in the player's own deck list
    lane: int


@dataclass(frozen=True, slots=True)
class Commit:
    """All of a seat's plays for one turn. None at all is a pass."""

    seat: int
    turn: int
    plays: tuple[Play, ...] = ()


@dataclass(frozen=True, slots=True)
class Leave:
    """One seat gives up, or both are gone."""

    seats: tuple[int, ...]


Move = Commit | Leave


@dataclass(frozen=True, slots=True)
class Player:
    deck: tuple[Card, ...]
    hand: tuple[int, ...]
    pile: tuple[int, ...]
    energy: int = 1
    committed: tuple[Play, ...] | None = None


@dataclass(frozen=True, slots=True)
class Result:
    winner: int | None
    decided_by: str  # lanes, power, draw or leaving
    left: tuple[int, ...] = ()

    def outcome(self, seat: int) -> str:
        if self.winner is None and not self.left:
            return "draw"
        return "win" if self.winner == seat else "lose"


@dataclass(frozen=True, slots=True)
class State:
    players: tuple[Player, ...]
    lanes: tuple[Lane, ...]
    turn: int = 1
    result: Result | None = None


def shuffled(items: Iterable[T], seed: str) -> list[T]:
    """Ordered by a hash, not by `random`, so that a log replays on every version of Python."""
    pairs = sorted(enumerate(items), key=lambda pair: sha256(f"{seed}:{pair[0]}".encode()).digest())
    return [item for _, item in pairs]


def start(seed: str, decks: Sequence[Sequence[Card]]) -> State:
    if len(decks) != len(SEATS) or not all(decks):
        raise ValueError("A duel needs two decks, each with at least one card.")
    return State(
        players=tuple(_deal(tuple(decks[seat]), f"{seed}:deck {seat}") for seat in SEATS),
        lanes=tuple(Lane(terrain) for terrain in shuffled(TERRAINS, f"{seed}:lanes")[:LANES]),
    )


def apply(state: State, move: Move) -> State:
    """Return the next state, or raise IllegalMove.

    States are immutable, so a refused move changes nothing.
    """
    if state.result:
        raise IllegalMove("This match is over.")
    seats = move.seats if isinstance(move, Leave) else (move.seat,)
    if not seats or not set(seats) <= set(SEATS):
        raise IllegalMove("There is no such seat.")
    if isinstance(move, Leave):
        stayed = next((seat for seat in SEATS if seat not in seats), None)
        return replace(state, result=Result(stayed, "leaving", seats))
    _check(state, move)
    players = list(state.players)
    players[move.seat] = replace(players[move.seat], committed=move.plays)
    state = replace(state, players=tuple(players))
    return state if waiting_for(state) else _reveal(state)


def waiting_for(state: State) -> list[int]:
    """Return the seats that have yet to commit this turn."""
    return [] if state.result else [seat for seat in SEATS if state.players[seat].committed is None]


def judge(lanes: Sequence[Lane]) -> Result:
    """Most lanes wins, then total power."""
    leads = [lane.lead(0) for lane in lanes]
    lanes_ahead = sum((lead > 0) - (lead < 0) for lead in leads)
    for decided_by, margin in (("lanes", lanes_ahead), ("power", sum(leads))):
        if margin:
            return Result(0 if margin > 0 else 1, decided_by)
    return Result(None, "draw")


def _deal(deck: tuple[Card, ...], seed: str) -> Player:
    order = shuffled(range(len(deck)), seed)
    # One of the cheapest cards is always in the opening hand, so nobody starts stuck.
    cheapest = min(order, key=lambda card: deck[card].cost)
    order.remove(cheapest)
    order.insert(0, cheapest)
    return Player(deck, hand=tuple(order[:OPENING_HAND]), pile=tuple(order[OPENING_HAND:]))


def _check(state: State, move: Commit) -> None:
    player = state.players[move.seat]
    cards = [play.card for play in move.plays]
    if move.turn != state.turn:
        raise IllegalMove(f"It is turn {state.turn}, not turn {move.turn}.")
    if player.committed is not None:
        raise IllegalMove("You have already ended this turn.")
    if not set(cards) <= set(player.hand):
        raise IllegalMove("That card is not in your hand.")
    if len(set(cards)) < len(cards):
        raise IllegalMove("A card can be played only once.")
    if (cost := sum(player.deck[card].cost for card in cards)) > player.energy:
        raise IllegalMove(f"Those cards cost {cost} energy, and you have {player.energy}.")
    for index, count in Counter(play.lane for play in move.plays).items():
        if index not in range(LANES):
            raise IllegalMove(f"There is no lane {index}. The lanes are 0, 1 and 2.")
        lane = state.lanes[index]
        if count > lane.room(move.seat, state.turn):
            raise IllegalMove(f"The {TERRAINS[lane.terrain].name} has no room for that.")


def _reveal(state: State) -> State:
    lanes = tuple(
        land(lane, [_arrivals(player, index) for player in state.players], state.turn)
        for index, lane in enumerate(state.lanes)
    )
    players = tuple(_after_turn(player, state) for player in state.players)
    if state.turn == TURNS:
        return State(players, lanes, TURNS, judge(lanes))
    return State(players, lanes, state.turn + 1)


def _arrivals(player: Player, lane: int) -> list[Card]:
    return [player.deck[play.card] for play in player.committed or () if play.lane == lane]


def _after_turn(player: Player, state: State) -> Player:
    played = dict(player.committed or ())
    kept = tuple(card for card in player.hand if card not in played)
    unspent = player.energy - sum(player.deck[card].cost for card in played)
    if state.turn == TURNS:
        return Player(player.deck, kept, player.pile, unspent)
    abilities = [state.lanes[lane].ability(player.deck[card]) for card, lane in played.items()]
    draws = 1 + abilities.count("scout")
    energy = state.turn + 1 + min(unspent, SAVED_ENERGY) + abilities.count("surge")
    return Player(player.deck, kept + player.pile[:draws], player.pile[draws:], energy)
