"""A booster draft: pick one card and pass the rest, to the left, then the right, then the left again."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Literal

from matches.tournaments.engine import bots
from matches.tournaments.engine.bots import Card

# Who made a pick: the player, the clock with their marked card, the clock with a bot's choice, or a bot.
By = Literal["player", "mark", "clock", "bot"]


class StalePick(Exception):
    """The pick of that number is not the one that the seat has before it."""


class NotInPack(Exception):
    """The pack does not hold that card."""


@dataclass
class Pack:
    cards: list[int]  # places in Draft.cards
    taken: int = 0


@dataclass
class Pick:
    card: int
    offered: list[int]
    round: int
    turn: int  # 1 for the first card out of a pack
    by: By


@dataclass
class Seat:
    unopened: list[Pack]
    bot: bool = False
    queue: list[Pack] = field(default_factory=list)  # the first is in hand
    picks: list[Pick] = field(default_factory=list)
    marked: int | None = None
    missed: int = 0  # picks in a row that the clock made
    since: float = 0  # when the clock last started
    used: float = 0  # seconds that it ran before a pause

    @property
    def pick_number(self) -> int:
        return len(self.picks) + 1


@dataclass
class Draft:
    seed: str
    cards: list[Card]  # all that were dealt. A card's id is its place here
    seats: list[Seat]
    round: int = 0
    paused: bool = False

    @property
    def is_over(self) -> bool:
        return not any(seat.queue or seat.unopened for seat in self.seats)

    @property
    def passes_left(self) -> bool:
        return self.round % 2 == 1


def new_draft(
    seed: str, packs: Sequence[Sequence[Sequence[Card]]], is_bot: Sequence[bool], now: float
) -> Draft:
    """Start a draft in which each seat has these packs, and let the bots make their first picks."""
    draft = Draft(seed, [], [])
    for own, bot in zip(packs, is_bot, strict=True):
        draft.seats.append(seat := Seat([], bot))
        for pack in own:
            seat.unopened.append(Pack(list(range(len(draft.cards), len(draft.cards) + len(pack)))))
            draft.cards += pack
    carry_on(draft, now)
    return draft


def pick(draft: Draft, place: int, number: int, card: int, now: float) -> None:
    """Make a player's pick. `number` says which, so that a late click takes nothing from the next pack."""
    _require_in_hand(draft.seats[place], number, card)
    draft.seats[place].missed = 0
    take(draft, place, card, "player", now)
    carry_on(draft, now)


def mark(draft: Draft, place: int, number: int, card: int) -> None:
    """Note the card that the clock should take if it runs out."""
    seat = draft.seats[place]
    _require_in_hand(seat, number, card)
    seat.marked, seat.missed = card, 0


def hand_to_bot(draft: Draft, place: int, now: float) -> None:
    """Let a bot pick for a seat until its player comes back."""
    draft.seats[place].bot = True
    carry_on(draft, now)


def come_back(draft: Draft, place: int) -> None:
    """Give a seat back to its player, with a full clock."""
    draft.seats[place].bot, draft.seats[place].missed = False, 0


def bots_choice(draft: Draft, place: int) -> int:
    """Return the card that a bot would take from the seat's pack."""
    seat = draft.seats[place]
    offered, random = seat.queue[0].cards, Random(f"{draft.seed}:{place}:{seat.pick_number}")
    pool = [draft.cards[made.card] for made in seat.picks]
    return offered[bots.choose([draft.cards[card] for card in offered], pool, random)]


def take(draft: Draft, place: int, card: int, by: By, now: float) -> None:
    """Move a card from the pack in hand to the seat's pool, and pass the pack. Call `carry_on` next."""
    seat = draft.seats[place]
    pack = seat.queue.pop(0)
    pack.taken += 1
    seat.picks.append(Pick(card, list(pack.cards), draft.round, pack.taken, by))
    pack.cards.remove(card)
    seat.marked, seat.since, seat.used = None, now, 0
    _receive(draft.seats[(place + (1 if draft.passes_left else -1)) % len(draft.seats)], pack, now)


def carry_on(draft: Draft, now: float) -> None:
    """Let the bots pick, and open the next packs whenever these are empty, until a player is awaited."""
    while not (draft.is_over or draft.paused):
        if ready := [place for place, seat in enumerate(draft.seats) if seat.bot and seat.queue]:
            for place in ready:
                take(draft, place, bots_choice(draft, place), "bot", now)
        elif any(seat.queue for seat in draft.seats):
            return
        else:
            draft.round += 1
            for seat in draft.seats:
                _receive(seat, seat.unopened.pop(0), now)


def _receive(seat: Seat, pack: Pack, now: float) -> None:
    if pack.cards:
        if not seat.queue:
            seat.since, seat.used = now, 0
        seat.queue.append(pack)


def _require_in_hand(seat: Seat, number: int, card: int) -> None:
    if number != seat.pick_number or not seat.queue:
        raise StalePick
    if card not in seat.queue[0].cards:
        raise NotInPack
