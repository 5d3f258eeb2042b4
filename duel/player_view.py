"""What one seat may know. Pages, REST answers and the AI get this and never the state."""

from dataclasses import dataclass

from duel.lanes import Card, Lane
from duel.rules import Play, Result, State


@dataclass(frozen=True, slots=True)
class Standing:
    """What both players know about a seat."""

    energy: int
    hand_size: int
    pile_size: int
    ready: bool


@dataclass(frozen=True, slots=True)
class PlayerView:
    seat: int
    turn: int
    lanes: tuple[Lane, ...]
    hand: dict[int, Card]
    committed: tuple[Play, ...] | None
    own: Standing
    rival: Standing
    result: Result | None


def player_view(state: State, seat: int) -> PlayerView:
    player = state.players[seat]
    own, rival = (
        Standing(each.energy, len(each.hand), len(each.pile), each.committed is not None)
        for each in (player, state.players[1 - seat])
    )
    hand = {card: player.deck[card] for card in player.hand}
    return PlayerView(seat, state.turn, state.lanes, hand, player.committed, own, rival, state.result)
