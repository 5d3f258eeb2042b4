"""One lane: the cards on both sides, their power, and what happens when new ones land."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

SEATS = (0, 1)
ROOM = 4
BRIDGE_ROOM = 2
SHORE_CLOSES_AFTER = 4


@dataclass(frozen=True, slots=True)
class Card:
    code: str
    cost: int
    power: int
    ability: str = ""


@dataclass(frozen=True, slots=True)
class Piece:
    """A card on the board. `change` is the power it has won or lost for good."""

    card: Card
    turn: int
    change: int = 0


@dataclass(frozen=True, slots=True)
class Effect:
    """An ability that changed the power of the piece in `slot` on `seat`'s side."""

    ability: str
    seat: int
    slot: int
    amount: int


@dataclass(frozen=True, slots=True)
class Lane:
    terrain: str
    sides: tuple[tuple[Piece, ...], ...] = ((), ())
    # What the latest turn did here.
    effects: tuple[Effect, ...] = ()

    @property
    def capacity(self) -> int:
        return BRIDGE_ROOM if self.terrain == "bridge" else ROOM

    def room(self, seat: int, turn: int) -> int:
        if self.terrain == "shore" and turn > SHORE_CLOSES_AFTER:
            return 0
        return self.capacity - len(self.sides[seat])

    def ability(self, card: Card) -> str:
        """Return the ability that the card has while it is here."""
        return "" if self.terrain == "ruins" else card.ability

    def powers(self, seat: int) -> list[int]:
        side = self.sides[seat]
        abilities = [self.ability(piece.card) for piece in side]
        rallies = abilities.count("rally")
        return [
            max(
                piece.card.power
                + piece.change
                + self._ground_bonus(piece.card)
                + (rallies - (ability == "rally"))
                + (3 if ability == "lone" and len(side) == 1 else 0),
                0,
            )
            for piece, ability in zip(side, abilities, strict=True)
        ]

    def total(self, seat: int) -> int:
        outnumbers = self.terrain == "camp" and len(self.sides[seat]) > len(self.sides[1 - seat])
        return sum(self.powers(seat)) + (3 if outnumbers else 0)

    def lead(self, seat: int) -> int:
        return self.total(seat) - self.total(1 - seat)

    def _ground_bonus(self, card: Card) -> int:
        if self.terrain == "peak" and card.cost >= 4:
            return 2
        return 1 if self.terrain == "thicket" and card.cost <= 2 else 0


def land(lane: Lane, arrivals: Sequence[Sequence[Card]], turn: int) -> Lane:
    """Reveal both seats' cards at once. Gains come first and then Strikes, so neither seat goes first."""
    sides = tuple(lane.sides[seat] + tuple(Piece(card, turn) for card in arrivals[seat]) for seat in SEATS)
    landed = Lane(lane.terrain, sides)
    gained = _apply(landed, [effect for seat in SEATS for effect in _gains(lane, landed, seat, turn)])
    return _apply(gained, [effect for seat in SEATS for effect in _strikes(gained, seat, turn)])


def _guarded(lane: Lane, seat: int) -> bool:
    return any(lane.ability(piece.card) == "guard" for piece in lane.sides[seat])


def _gains(before: Lane, lane: Lane, seat: int, turn: int) -> list[Effect]:
    rival = 1 - seat
    met = len(lane.sides[rival]) > len(before.sides[rival])
    effects = []
    for slot, piece in enumerate(lane.sides[seat]):
        ability = lane.ability(piece.card)
        if piece.turn < turn:
            if ability == "grow":
                effects.append(Effect(ability, seat, slot, 1))
        elif (ability == "ambush" and met and not _guarded(lane, rival)) or (
            ability == "comeback" and before.lead(seat) < 0
        ):
            effects.append(Effect(ability, seat, slot, 3))
    return effects


def _strikes(lane: Lane, seat: int, turn: int) -> list[Effect]:
    rival = 1 - seat
    strikes = sum(piece.turn == turn and lane.ability(piece.card) == "strike" for piece in lane.sides[seat])
    if not strikes or _guarded(lane, rival):
        return []
    powers = lane.powers(rival)
    effects = []
    for _ in range(strikes):
        if strongest := max(powers, default=0):
            slot, loss = powers.index(strongest), min(strongest, 2)
            powers[slot] -= loss
            effects.append(Effect("strike", rival, slot, -loss))
    return effects


def _apply(lane: Lane, effects: Sequence[Effect]) -> Lane:
    if not effects:
        return lane
    sides = [list(side) for side in lane.sides]
    for effect in effects:
        piece = sides[effect.seat][effect.slot]
        sides[effect.seat][effect.slot] = replace(piece, change=piece.change + effect.amount)
    return Lane(lane.terrain, tuple(map(tuple, sides)), (*lane.effects, *effects))
