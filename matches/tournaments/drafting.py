"""A draft in progress: picks, marks, pauses and the clock. `engine` has the rules, and this stores them."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from uuid import UUID

from django.utils import timezone
from django.utils.translation import gettext as _
from pydantic import TypeAdapter

from accounts.models import User
from collecting.models import Game, Wallet
from guards.refusals import Invalid, Refusal
from guards.transactions import action
from matches.outages import note_uptime, recent_outages
from matches.tournaments import access
from matches.tournaments.dealing import deal
from matches.tournaments.engine import draft as rules
from matches.tournaments.engine.clock import Clock
from matches.tournaments.engine.draft import Draft
from matches.tournaments.models import Status, Tournament
from matches.tournaments.payments import hand_over_cards
from matches.tournaments.settings import as_bots_see

_STORED = TypeAdapter(Draft)


class StalePick(Refusal):
    code = "stale_pick"


class Paused(Refusal):
    code = "draft_paused"


def draft_of(tournament: Tournament) -> Draft:
    return _STORED.validate_python(tournament.draft)


def clock_of(tournament: Tournament) -> Clock:
    """Return the event's pick clock as of now, which leaves out the site's outages."""
    outages, now = recent_outages(), timezone.now()

    def uptime_since(moment: float) -> float:
        return outages.time_since(datetime.fromtimestamp(moment, UTC), now).total_seconds()

    return Clock(tournament.pick_seconds, now.timestamp(), uptime_since)


def begin(tournament: Tournament, taken: set[int]) -> None:
    """Deal a locked event's packs and start its draft, with a bot in each seat that is not taken."""
    dealt = deal(tournament, range(tournament.seats), tournament.packs)
    codes = [[pack.codes for pack in packs] for packs in dealt.values()]
    rated = as_bots_see(tournament.game, (code for packs in codes for pack in packs for code in pack))
    cards = [[[rated[code] for code in pack] for pack in packs] for packs in codes]
    note_uptime()
    tournament.status = Status.DRAFTING
    is_bot = [seat not in taken for seat in dealt]
    _store(tournament, rules.new_draft(tournament.seed, cards, is_bot, timezone.now().timestamp()))


@contextmanager
def changing(tournament: Tournament) -> Iterator[tuple[Draft, Clock]]:
    """Yield a locked event's draft once the clock has made its picks, and store whatever changed."""
    draft, clock = draft_of(tournament), clock_of(tournament)
    clock.pick_for_the_late(draft)
    yield draft, clock
    _store(tournament, draft)


def keep_time(tournament: Tournament) -> None:
    """Pick for whoever has run out of time in a locked event's draft."""
    draft = draft_of(tournament)
    clock_of(tournament).pick_for_the_late(draft)
    _store(tournament, draft)


@action()
def pick(wallet: Wallet, pk: UUID, number: int, card: int, *, only_mark: bool = False) -> Tournament:
    """Take a card from the pack in hand, or mark it as the one to take when time runs out."""
    tournament = access.lock(wallet.game, pk)
    seat = access.require_entrant(tournament, wallet).seat
    stale = StalePick(_("That pick has been made already, or its pack has not reached you."))
    if tournament.status != Status.DRAFTING:
        raise stale
    note_uptime()
    with changing(tournament) as (draft, clock):
        try:
            if only_mark:
                rules.mark(draft, seat, number, card)
            elif draft.paused:
                raise Paused(_("The host has paused the draft."))
            else:
                rules.pick(draft, seat, number, card, clock.now)
        except rules.StalePick:
            raise stale from None
        except rules.NotInPack:
            raise Invalid(_("That card is not in your pack."), "card") from None
    return tournament


@action()
def set_paused(game: Game, pk: UUID, by: User, paused: bool) -> Tournament:
    tournament = access.lock_as_host(game, pk, by)
    access.require_stage(tournament, Status.DRAFTING)
    note_uptime()
    with changing(tournament) as (draft, clock):
        clock.set_paused(draft, paused)
    return tournament


def _store(tournament: Tournament, draft: Draft) -> None:
    """Save the draft if it changed. Once it is over, the picks become the players' pools."""
    stored = _STORED.dump_python(draft, mode="json")
    if stored == tournament.draft:
        return
    tournament.draft = stored
    if draft.is_over:
        tournament.status, entrants = Status.BUILDING, access.entrants_of(tournament)
        for entrant in entrants:
            entrant.pool = [draft.cards[made.card].code for made in draft.seats[entrant.seat].picks]
            entrant.save(update_fields=["pool"])
        hand_over_cards(tournament, {entrant: entrant.pool for entrant in entrants})
    access.save(tournament)
