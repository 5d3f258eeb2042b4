"""The three ways into a duel: against the AI, through the queue, or by a challenge link."""

import secrets
from dataclasses import asdict
from uuid import UUID

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from collecting.models import Game, Wallet
from duel.lanes import Card
from duel.log import new_log
from guards.refusals import Busy, NotFound, Refusal
from guards.transactions import action
from matches.duels.decks import chosen_deck, loaner
from matches.duels.playing import cancel, keep_time, locked, save
from matches.models import Duel, Seat

QUEUE_ATTEMPTS = 20


class AlreadyPlaying(Refusal):
    code = "already_playing"

    def __init__(self, duel: Duel | None = None) -> None:
        super().__init__(_("Finish or leave your current match first."), duel=duel and str(duel.pk))


@action()
def start_duel(wallet: Wallet, mode: str, deck: int | None) -> Duel:
    """`deck` is the id of one of the player's decks, or None for a loaner."""
    cards = chosen_deck(wallet, deck)
    _stand_up(wallet)
    duel = (
        _queue(wallet.game) if mode == Duel.Mode.QUEUE else Duel.objects.create(game=wallet.game, mode=mode)
    )
    _sit(duel, wallet, deck, cards)
    return duel


@action()
def accept_challenge(wallet: Wallet, duel_id: UUID, deck: int | None) -> Duel:
    duel = open_challenge(wallet.game, duel_id)
    if duel is None:
        raise NotFound(_("That challenge is closed."))
    if duel.seats.filter(wallet=wallet).exists():
        raise Refusal(_("That is your own challenge. Send its link to someone else."))
    cards = chosen_deck(wallet, deck)
    _stand_up(wallet)
    _sit(duel, wallet, deck, cards)
    return duel


@action()
def open_challenge(game: Game, duel_id: UUID) -> Duel | None:
    return _still_waiting(locked(Duel.objects.filter(game=game, pk=duel_id, mode=Duel.Mode.CHALLENGE)))


def _still_waiting(duel: Duel | None) -> Duel | None:
    if duel is None or duel.status != Duel.Status.WAITING:
        return None
    keep_time(duel)
    return duel if duel.status == Duel.Status.WAITING else None


def _stand_up(wallet: Wallet) -> None:
    """A new duel replaces a wait, but never a match in progress."""
    if duel := locked(Duel.objects.filter(seats__wallet=wallet, seats__taken=True)):
        if duel.status == Duel.Status.WAITING:
            cancel(duel)
        elif duel.status == Duel.Status.PLAYING:
            raise AlreadyPlaying(duel)


def _queue(game: Game) -> Duel:
    """The duel of whoever is waiting, or else a new one to wait in."""
    waiting = Duel.objects.filter(game=game, mode=Duel.Mode.QUEUE, status=Duel.Status.WAITING)
    for _attempt in range(QUEUE_ATTEMPTS):
        if duel := _still_waiting(locked(waiting)):
            return duel
        try:
            with transaction.atomic():
                return Duel.objects.create(game=game, mode=Duel.Mode.QUEUE)
        except IntegrityError:
            continue  # someone began to wait in the same instant
    raise Busy


def _sit(duel: Duel, wallet: Wallet, deck: int | None, cards: list[Card]) -> None:
    decks = [[Card(**card) for card in seat.cards] for seat in duel.seats.all()]
    try:
        duel.seats.add(
            Seat(number=len(decks), wallet=wallet, deck=deck, cards=list(map(asdict, cards))), bulk=False
        )
    except IntegrityError:  # a double click: the player's other request has just seated them
        raise AlreadyPlaying from None
    decks.append(cards)
    if duel.mode == Duel.Mode.AI:
        decks.append(loaner(duel.game))
    if len(decks) == 2:
        duel.log = new_log(secrets.token_hex(16), decks)
        duel.status, duel.turn_started_at = Duel.Status.PLAYING, timezone.now()
        save(duel)
