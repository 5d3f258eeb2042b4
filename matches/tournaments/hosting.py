"""Hosting an event, taking and leaving a seat, starting it and calling it off."""

import random
from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from cardfiles.words import one_line
from collecting.inbox.posting import notify
from collecting.journal import checks
from collecting.journal.goods import Goods
from collecting.ledger import lock_wallet
from collecting.models import Game, Wallet
from collecting.models.games import new_revision
from guards.refusals import Forbidden, Invalid, NotFound, Refusal
from guards.transactions import action
from matches.tournaments import access, dealing, drafting, payments, results
from matches.tournaments.engine import draft as rules
from matches.tournaments.models import UNFINISHED, Entrant, Format, Status, Tournament
from matches.tournaments.rounds import TooFewPlayers
from matches.tournaments.settings import basic_cards_of, has_events, rules_of

MIN_SEATS, MAX_SEATS = 2, 16
MAX_PACKS = 24  # for one seat at the start, and in each later week
MAX_ROUNDS = 15
MAX_WEEKS = 12
MAX_NAME = 80
PICK_SECONDS, MAX_PICK_SECONDS = 60, 600
MAX_HOSTED, MAX_HOSTED_BY_STAFF = 20, 200  # unfinished events in one game


class EventFull(Refusal):
    code = "event_full"


class TooManyEvents(Refusal):
    code = "too_many_events"


@action()
def host(
    wallet: Wallet,
    packs: Sequence[str],
    *,
    weekly_packs: Sequence[str] = (),
    prizes: Sequence[Goods] = (),
    seated: bool = True,
    **terms: Any,
) -> Tournament:
    """Set up an event with packs of these slugs. `terms` are its other fields. The host pays no entry."""
    game, user = wallet.game, wallet.user
    tournament = Tournament(game=game, host=user, basic_cards=basic_cards_of(game), **terms)
    tournament.packs = dealing.pack_ids(game, packs, "packs")
    tournament.weekly_packs = dealing.pack_ids(game, weekly_packs, "weekly_packs")
    tournament.name = one_line(tournament.name)
    tournament.deck_size = terms.get("deck_size") or rules_of(game).deck_size or game.deck_size
    is_staff = access.is_staff(game, user)
    if (tournament.keep or tournament.entry or prizes) and not is_staff:
        raise Forbidden(
            _("Only the game's owner or its support can charge an entry, or give cards or prizes.")
        )
    if tournament.format == Format.DRAFT and tournament.weeks > 1:
        raise Invalid(_("A league is a sealed event."), "weeks")
    if tournament.weeks > 1:
        tournament.weekly_packs = tournament.weekly_packs or tournament.packs[-1:]
    elif tournament.weekly_packs:
        raise Invalid(_("Weekly packs need a league of two weeks or more."), "weeks")
    dealing.require_dealable(tournament)
    if not has_events(game):  # Every process must learn of the first. A game is locked before a wallet.
        Game.objects.filter(pk=game.pk).update(revision=new_revision())
    lock_wallet(game, user)  # so that the count stays true
    most = MAX_HOSTED_BY_STAFF if is_staff else MAX_HOSTED
    if game.tournaments.filter(host=user, status__in=UNFINISHED).count() >= most:
        raise TooManyEvents(_("You host %d events that have not ended. Finish or cancel one first.") % most)
    tournament.save()
    for place, goods in enumerate(prizes, 1):
        tournament.prize_set.create(game=game, place=place, goods=goods)
    return join(wallet, tournament.pk) if seated else tournament


@action()
def join(wallet: Wallet, pk: UUID) -> Tournament:
    """Take a seat and pay its entry, or come back after dropping. A player who is in stays as they are."""
    tournament = access.lock(wallet.game, pk)
    if any(entrant.wallet_id == wallet.pk for entrant in access.removed_from(tournament)):
        raise Forbidden(_("The host has taken you out of this event."))
    if entrant := access.entrant_of(tournament, wallet):
        return _come_back(tournament, entrant) if entrant.dropped else tournament
    access.require_stage(tournament, Status.OPEN)
    if tournament.entrants.filter(withdrawn=False).count() >= tournament.seats:
        raise EventFull(_("Every seat is taken."))
    packs = dealing.require_dealable(tournament)
    wallet = lock_wallet(wallet.game, wallet.user)
    if tournament.keep:
        checks.require_room(checks.free_slots(wallet), dealing.most_cards(packs))
    paid = {} if wallet.user_id == tournament.host_id else tournament.entry
    payments.charge_entry(tournament, tournament.entrants.create(wallet=wallet, paid=paid))
    access.save(tournament)
    return tournament


@action()
def leave(wallet: Wallet, pk: UUID) -> Tournament:
    """Give up a seat. Before the start its entry is refunded; later a bot drafts, and a match is lost."""
    tournament = access.lock(wallet.game, pk)
    return take_out(tournament, access.require_entrant(tournament, wallet))


@action()
def remove(game: Game, pk: UUID, by: User, name: str) -> Tournament:
    """Take a player out as the host. It is as if they had left, but they cannot come back by themselves."""
    tournament = access.lock_as_host(game, pk, by)
    for entrant in access.entrants_of(tournament):
        if entrant.wallet.user.username.casefold() == name.casefold():
            entrant.removed = entrant.wallet.user_id != by.pk
            return take_out(tournament, entrant)
    raise NotFound(_("That player is not in this event."))


@action()
def let_back(game: Game, pk: UUID, by: User, name: str) -> Tournament:
    """Let a player whom the host took out join again, or come back to their seat."""
    tournament = access.lock_as_host(game, pk, by)
    for entrant in access.removed_from(tournament):
        if entrant.wallet.user.username.casefold() == name.casefold():
            entrant.removed = False
            entrant.save(update_fields=["removed"])
            access.save(tournament)
    return tournament


def take_out(tournament: Tournament, entrant: Entrant) -> Tournament:
    """Withdraw or drop an entrant of a locked event."""
    access.require_stage(tournament, *UNFINISHED)
    entrant.withdrawn = tournament.status == Status.OPEN
    entrant.dropped = not entrant.withdrawn
    entrant.save(update_fields=["withdrawn", "dropped", "removed"])
    if entrant.withdrawn:
        payments.refund_entries(tournament, [entrant])
    elif tournament.status == Status.DRAFTING:
        with drafting.changing(tournament) as (draft, clock):
            rules.hand_to_bot(draft, entrant.seat, clock.now)
    else:
        results.forfeit(tournament, entrant)
    access.save(tournament)
    return tournament


@action()
def start(game: Game, pk: UUID, by: User) -> Tournament:
    """Draw the seats and open the packs. Bots take a draft's empty seats."""
    tournament = access.lock_as_host(game, pk, by)
    access.require_stage(tournament, Status.OPEN)
    if not (entrants := access.entrants_of(tournament)):
        raise TooFewPlayers(_("Nobody has taken a seat yet."))
    tournament.recipes = {str(pack.pk): pack.recipe_digest for pack in dealing.require_dealable(tournament)}
    # Every refusal has come by now, before the deal.
    is_draft, tournament.started_at = tournament.format == Format.DRAFT, timezone.now()
    seats = random.sample(range(tournament.seats if is_draft else len(entrants)), len(entrants))
    for entrant, seat in zip(entrants, seats, strict=True):
        entrant.seat = seat
        entrant.save(update_fields=["seat"])
        if entrant.wallet.user_id != by.pk:
            notify(entrant.wallet, _("%s has started") % tournament, link=tournament.get_absolute_url())
    if is_draft:
        drafting.begin(tournament, set(seats))
    else:
        tournament.status = Status.BUILDING
        dealing.deal_sealed(tournament, tournament.packs)
        access.save(tournament)
    return tournament


@action()
def cancel(game: Game, pk: UUID, by: User) -> Tournament:
    """Call the event off and refund every entry. Cards that players have kept stay theirs."""
    tournament = access.lock_as_host(game, pk, by)
    if tournament.status != Status.CANCELLED:
        access.require_stage(tournament, *UNFINISHED)
        call_off(tournament)
    return tournament


def call_off(tournament: Tournament) -> None:
    """Cancel a locked event."""
    tournament.status = Status.CANCELLED
    payments.refund_entries(tournament, access.entrants_of(tournament))
    access.save(tournament)


def _come_back(tournament: Tournament, entrant: Entrant) -> Tournament:
    access.require_stage(tournament, *UNFINISHED)
    entrant.dropped = False
    entrant.save(update_fields=["dropped"])
    if tournament.status == Status.DRAFTING:
        with drafting.changing(tournament) as (draft, _clock):
            rules.come_back(draft, entrant.seat)
    access.save(tournament)
    return tournament
