"""The ways into a duel: against the AI, through the queue, by a challenge link, or as a rematch."""

import secrets
from dataclasses import asdict
from uuid import UUID

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from collecting.models import Game, Wallet
from duel.lanes import Card
from duel.log import new_log
from guards.refusals import Busy, NotFound, Refusal
from guards.transactions import action
from live.publishing import publish
from matches.duels import clock
from matches.duels.decks import chosen_deck, loaner
from matches.duels.playing import cancel, duels_of, keep_time, locked, save
from matches.models import Duel, Seat
from matches.outages import note_uptime

QUEUE_ATTEMPTS = 20


class AlreadyPlaying(Refusal):
    code = "already_playing"

    def __init__(self, duel: Duel | None = None) -> None:
        super().__init__(_("Finish or leave your current match first."), duel=duel and str(duel.pk))


class DuelOff(Refusal):
    code = "duel_off"
    default_detail = gettext_lazy("This game does not offer the duel.")


@action()
def start_duel(wallet: Wallet, mode: str, deck: int | None) -> Duel:
    """Start a duel, or begin to wait for one. `deck` is the id of the player's deck, or None for a loaner."""
    return start_with_cards(wallet, mode, chosen_deck(wallet, deck), deck)


@action()
def start_with_cards(wallet: Wallet, mode: str, cards: list[Card], deck: int | None = None) -> Duel:
    """Start a duel, or begin to wait for one, with cards that the caller has checked."""
    _stand_up(wallet)
    duel = (
        _queue(wallet.game) if mode == Duel.Mode.QUEUE else Duel.objects.create(game=wallet.game, mode=mode)
    )
    _sit(duel, wallet, deck, cards)
    return duel


@action()
def meet(wallet: Wallet, duel_id: UUID | None, cards: list[Card]) -> Duel:
    """Seat one of two players whom an event has paired: in their duel if it still stands, or in a new one."""
    duel = locked(Duel.objects.filter(pk=duel_id)) if duel_id else None
    if duel:
        keep_time(duel)
    if duel is None or duel.status == Duel.Status.CANCELLED:
        return start_with_cards(wallet, Duel.Mode.CHALLENGE, cards)
    if not duel.seats.filter(wallet=wallet).exists():
        _stand_up(wallet)
        _sit(duel, wallet, None, cards)
    return duel


@action()
def accept_challenge(wallet: Wallet, duel_id: UUID, deck: int | None) -> Duel:
    duel = open_challenge(wallet.game, duel_id)
    if duel is None or not is_open_to(duel, wallet):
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


def is_open_to(challenge: Duel, wallet: Wallet) -> bool:
    """Tell whether the player may accept. Anyone with the link may, but a rematch is for the same two.

    An event's match is joined through the event, which brings the right deck.
    """
    if hasattr(challenge, "pairing"):
        return False
    return challenge.rematch_of_id is None or duels_of(wallet).filter(pk=challenge.rematch_of_id).exists()


def rematch_offers(wallet: Wallet) -> QuerySet[Duel]:
    """Return the rematches that other players are waiting for this one to accept."""
    waiting = Seat.objects.filter(taken=True, duel__status=Duel.Status.WAITING).exclude(wallet=wallet)
    return Duel.objects.filter(pk__in=waiting.values("duel"), rematch_of__seats__wallet=wallet)


@action()
def rematch(wallet: Wallet, duel_id: UUID, deck: int | None) -> Duel:
    """Offer the rival of a finished duel another, or accept the one that they have offered."""
    last = locked(duels_of(wallet).filter(pk=duel_id))  # so that two who ask at once meet
    if last is None:
        raise NotFound
    if last.status != Duel.Status.FINISHED or last.mode == Duel.Mode.AI:
        raise Refusal(_("Only a finished match against a player has a rematch."))
    offer = _still_waiting(locked(last.rematches.filter(status=Duel.Status.WAITING)))
    if offer and offer.seats.filter(wallet=wallet).exists():
        return offer
    cards = chosen_deck(wallet, deck)
    _stand_up(wallet)
    duel = offer or Duel.objects.create(game=wallet.game, mode=Duel.Mode.CHALLENGE, rematch_of=last)
    _sit(duel, wallet, deck, cards)
    publish(last.channel, "changed", {"status": last.status})
    return duel


def _still_waiting(duel: Duel | None) -> Duel | None:
    if duel is None or duel.status != Duel.Status.WAITING:
        return None
    keep_time(duel)
    return duel if duel.status == Duel.Status.WAITING else None


def _stand_up(wallet: Wallet) -> None:
    """End the player's wait to make room for a new duel. A match in progress is refused instead."""
    if duel := locked(Duel.objects.filter(seats__wallet=wallet, seats__taken=True)):
        if duel.status == Duel.Status.WAITING:
            cancel(duel)
        elif duel.status == Duel.Status.PLAYING:
            raise AlreadyPlaying(duel)


def _queue(game: Game) -> Duel:
    """Return the duel of whoever is waiting and still there, or else a new one to wait in."""
    waiting = Duel.objects.filter(game=game, mode=Duel.Mode.QUEUE, status=Duel.Status.WAITING)
    for _attempt in range(QUEUE_ATTEMPTS):
        if duel := locked(waiting):
            if clock.is_connected(duel.seats.get(), timezone.now()):
                return duel
            cancel(duel)
        try:
            with transaction.atomic():
                return Duel.objects.create(game=game, mode=Duel.Mode.QUEUE)
        except IntegrityError:
            continue  # someone began to wait in the same instant
    raise Busy


def _sit(duel: Duel, wallet: Wallet, deck: int | None, cards: list[Card]) -> None:
    if not wallet.game.duel:
        raise DuelOff
    decks = [[Card(**card) for card in seat.cards] for seat in duel.seats.all()]
    note_uptime()
    seat = Seat(number=len(decks), wallet=wallet, deck=deck, cards=list(map(asdict, cards)))
    try:
        duel.seats.add(seat, bulk=False)
    except IntegrityError:  # a double click: the player's other request has just seated them
        raise AlreadyPlaying from None
    decks.append(cards)
    if duel.mode == Duel.Mode.AI:
        decks.append(loaner(duel.game))
    if len(decks) == 2:
        duel.log = new_log(secrets.token_hex(16), decks)
        duel.status, duel.turn_started_at = Duel.Status.PLAYING, seat.seen_at
        duel.held = duel.mode != Duel.Mode.AI  # whoever waited has yet to see the board
        save(duel)
