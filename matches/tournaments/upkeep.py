"""What time does to an event. Each look at it does what is due, and a sweep does so when nobody looks."""

import logging
from datetime import timedelta
from uuid import UUID

from django.db.models import Exists, Q
from django.utils import timezone

from collecting.models import Game, Wallet
from guards.refusals import Refusal
from guards.transactions import action
from matches.duels.clock import CONNECTED
from matches.models import Duel, Uptime
from matches.outages import SILENCE, note_uptime
from matches.tournaments import access, dealing, drafting, hosting, results, rounds
from matches.tournaments.engine import draft as rules
from matches.tournaments.models import UNFINISHED, WEEK, Pairing, Status, Tournament

log = logging.getLogger(__name__)

# An event in which nothing happens for this long is brought to an end, so that no entry is held for ever.
ABANDONED = timedelta(days=30)


@action()
def attend(game: Game, pk: UUID, wallet: Wallet | None) -> Tournament:
    """Bring an event up to date for someone who looks at it, and note that a player is still there."""
    tournament = access.lock(game, pk)
    entrant = None if tournament.is_over else access.entrant_of(tournament, wallet)
    if entrant and tournament.status == Status.DRAFTING:
        note_uptime()
        if timezone.now() - entrant.seen_at > CONNECTED and not entrant.dropped:
            with drafting.changing(tournament) as (draft, _clock):
                rules.come_back(draft, entrant.seat)
    if entrant:
        entrant.seen_at = timezone.now()
        entrant.save(update_fields=["seen_at"])
    do_what_is_due(tournament)
    return tournament


def do_what_is_due(tournament: Tournament) -> None:
    """Run a locked event's pick clock, collect its duels and deal its weekly packs."""
    if tournament.status == Status.DRAFTING:
        drafting.keep_time(tournament)
    elif tournament.status == Status.PLAYING:
        results.collect_duels(tournament)
    dealing.add_weekly_packs(tournament)


def sweep() -> None:
    """Do what is due in every event, and end the abandoned ones."""
    now, running = timezone.now(), Tournament.objects.filter(status__in=UNFINISHED)
    played = Pairing.objects.filter(tournament__in=running, result="", duel__status=Duel.Status.FINISHED)
    timed = Q(status=Status.DRAFTING, pick_seconds__isnull=False, draft__paused=False)
    timed &= Q(Exists(Uptime.objects.filter(until__gte=now - SILENCE)))  # or else no clock is running
    due = set(
        running.filter(timed | Q(pk__in=played.values("tournament")) | Q(active_at__lt=now - ABANDONED))
        .select_related("game")
        .defer("draft")
    )
    leagues = running.filter(weeks__gt=1, started_at__lt=now - WEEK).select_related("game")
    due.update(league for league in leagues if league.next_packs_at and league.next_packs_at <= now)
    for each in due:
        try:
            with action():
                do_what_is_due(tournament := access.lock(each.game, each.pk))
                if not tournament.is_over and tournament.active_at < now - ABANDONED:
                    (rounds.end if tournament.has_pools else hosting.call_off)(tournament)
        except Refusal as refusal:  # a full wallet must not hold up the other events
            log.warning("Event %s is held up: %s", each.pk, refusal)
